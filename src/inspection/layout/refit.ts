import type { Similarity } from "../../geometry/transform.ts";
import type { LayoutHistory, NamedStep } from "../../layout/history.ts";
import { LAYOUT_PRESETS } from "../../layout/layout-settings.ts";
import type { HeldObject, LayoutObject } from "../../layout/placement.ts";
import { recordLayout } from "../../layout/record-layout.ts";
import type { Scene } from "../../pipeline/scene.ts";
import type { Settings } from "../../pipeline/settings.ts";
import { measuredSubject } from "../../pipeline/subjects.ts";
import type { Surveyed } from "../../pipeline/survey-capture.ts";
import { findSupport } from "../../structure/find-support.ts";
import { type Displacement, displaced } from "./displacement.ts";

export interface RefitOptions {
  /** All of the scene's, where they stand now. */
  objects: readonly (HeldObject & Pick<LayoutObject, "isGuess">)[];
  /** Those to fit, unless they are locked. The rest are held. */
  ids: readonly number[];
  settings: Settings;
  signal?: AbortSignal;
  onStep?: (step: NamedStep) => void;
}

export interface Refit {
  poses: NamedStep["poses"];
  history: LayoutHistory;
}

/** Fits finished objects to the frames again, from where they stand, by the settings' layout method. */
export async function refit(surveyed: Surveyed, options: RefitOptions): Promise<Refit> {
  const { stack, survey, sightings, structure } = surveyed;
  const { objects, ids, signal, onStep } = options;
  const free = objects.flatMap((object) => {
    const seen = !object.locked && ids.includes(object.id) && sightings.find(({ id }) => id === object.id);
    const sighting = seen && measuredSubject(surveyed, seen);
    return sighting
      ? { ...object, sighting, support: findSupport(sighting, survey.points, structure.tops) }
      : [];
  });
  const held = objects.filter((object) => !free.some(({ id }) => id === object.id));
  const layoutIterations = options.settings.layoutIterations || LAYOUT_PRESETS.best.layoutIterations;
  // A finished mesh has its proportions.
  const settings = { ...options.settings, layoutIterations, stretch: false };
  const { placements, history } = await recordLayout(
    { stack, room: survey.room, objects: free, held, settings, signal },
    (step) => onStep?.(step),
  );
  if (!history)
    throw new RangeError("There is nothing to fit: each object is locked, or the frames barely measure it.");
  return {
    poses: free.map(({ id }, i) => ({ id, sceneFromObject: placements[i].sceneFromObject })),
    history,
  };
}

/** Displaces one object of a scene and fits it back, for its `refit`. The scene stays as it is. */
export async function recordSnapBack(
  surveyed: Surveyed,
  { objects, settings }: Pick<Scene, "objects" | "settings">,
  id: number,
  displacement: Displacement,
): Promise<LayoutHistory> {
  const object = objects.find((other) => other.id === id);
  if (!object) throw new RangeError(`The scene has no object ${id}.`);
  const home: Similarity = object.sceneFromObject;
  const moved = { ...object, sceneFromObject: displaced(object.mesh, home, displacement) };
  const all = objects.map((other) => (other === object ? moved : other));
  return { ...(await refit(surveyed, { objects: all, ids: [id], settings })).history, home };
}
