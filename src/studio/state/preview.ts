import type { NamedStep } from "../../layout/history.ts";
import type {
  LeftOut,
  ObjectMesh,
  ObjectViews,
  RunEvent,
  SceneObject,
  Stage,
  Survey,
} from "../../pipeline/scene.ts";

/** An object, which has views before it has a shape. */
export type ShownObject = ObjectViews & Partial<SceneObject>;

/** What the viewport and the lists show: a finished scene, or as much of one as exists. */
export interface Content {
  survey?: Survey;
  objects: ShownObject[];
  shell?: ObjectMesh;
  leftOut: LeftOut[];
}

/** A run so far. It has no stage while the engine loads. */
export interface Preview extends Content {
  stage?: Stage;
  fraction: number;
  /** Of the layout, for its curves. Their poses are left out. */
  steps?: NamedStep[];
}

export const EMPTY_PREVIEW: Preview = { objects: [], leftOut: [], fraction: 0 };

export const isSameObject = (a: ShownObject, b: ShownObject): boolean =>
  a.madeFrom !== undefined && a.madeFrom === b.madeFrom;

/** What an event does not change keeps its identity, so the viewport redraws only what it must. */
export function withEvent(preview: Preview, event: RunEvent): Preview {
  const { objects, leftOut } = preview;
  switch (event.type) {
    case "progress":
      return { ...preview, stage: event.stage, fraction: event.fraction };
    case "survey":
      return { ...preview, survey: event.survey };
    case "selected":
    case "object": {
      const at = objects.findIndex(({ id }) => id === event.object.id);
      if (at < 0) return { ...preview, objects: [...objects, event.object] };
      const before = objects[at];
      if (before.locked || (event.type === "object" && isSameObject(before, event.object))) return preview;
      // A shape from the last run stays until this run has its own.
      const object = event.type === "selected" ? { ...before, ...event.object } : event.object;
      return { ...preview, objects: objects.with(at, before.hidden ? { ...object, hidden: true } : object) };
    }
    case "leftOut":
      return {
        ...preview,
        objects: objects.filter(({ id }) => id !== event.object.id),
        leftOut: [...leftOut.filter(({ id }) => id !== event.object.id), event.object],
      };
    case "layout":
      return {
        ...preview,
        steps: [...(preview.steps ?? []), { ...event, poses: [] }],
        objects: objects.map((object) =>
          // A finished object is from the last run, and these poses are not its own.
          object.madeFrom || object.locked
            ? object
            : { ...object, ...event.poses.find(({ id }) => id === object.id) },
        ),
      };
  }
}
