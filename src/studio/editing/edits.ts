import { sort } from "d3-array";
import type { Scene, SceneObject } from "../../pipeline/scene.ts";
import type { Result } from "../engine/model.ts";
import { isSameObject } from "../state/preview.ts";
import { resultSources, revised } from "../state/sources.ts";
import { useStudio } from "../state/store.ts";
import { amend, commit } from "./history.ts";

type Change = (result: Result) => Partial<Scene>;

/** One undo step. A name, hiding or physics is of the thing in the room, so it reaches every run. All else is of the run on view. */
export function editObject(id: number, changes: Partial<SceneObject>, label: string): void {
  const isOfThing = Object.keys(changes).every((key) => ["name", "hidden", "physics"].includes(key));
  const moved = changes.sceneFromObject && { moved: true };
  edit(label, isOfThing, ({ objects }) => ({
    objects: objects.map((object) => (object.id === id ? { ...object, ...changes, ...moved } : object)),
  }));
}

/** One undo step on the run on view. */
export const editScene = (changes: Partial<Scene>, label: string): void => edit(label, false, () => changes);

export function toggleHidden(id: number): void {
  const hidden = !useStudio.getState().shown?.objects.find((object) => object.id === id)?.hidden;
  editObject(id, { hidden }, hidden ? "Hide" : "Show");
}

export function deleteObject(id: number): void {
  edit("Delete", true, ({ objects, deleted = [] }) => ({
    objects: objects.filter((object) => object.id !== id),
    deleted: [...deleted, ...objects.filter((object) => object.id === id)],
  }));
}

export function restoreObject(id: number): void {
  edit("Restore", true, ({ objects, deleted = [] }) => ({
    objects: sort([...objects, ...deleted.filter((object) => object.id === id)], (object) => object.id),
    deleted: deleted.filter((object) => object.id !== id),
  }));
}

/** Keeps a record that was made of the object, in every run that shares it. That is no step to undo. */
export function attachToObject(
  id: number,
  record: Partial<SceneObject>,
  about = useStudio.getState().shown,
): void {
  const target = about?.objects.find((object) => object.id === id);
  if (!target) return;
  const isTarget = (object: SceneObject): boolean =>
    object.mesh === target.mesh || isSameObject(object, target);
  amend((result) =>
    result.objects.some(isTarget)
      ? revised(result, {
          objects: result.objects.map((object) => (isTarget(object) ? { ...object, ...record } : object)),
        })
      : result,
  );
}

function edit(label: string, inEveryRun: boolean, change: Change): void {
  const { results, shown, run } = useStudio.getState();
  if (!shown || run) return;
  // After corrections an id may mean another thing.
  const isEdited = (result: Result): boolean =>
    result === shown || (inEveryRun && resultSources.get(result) === resultSources.get(shown));
  const edited = results.map((result) => (isEdited(result) ? revised(result, change(result)) : result));
  commit(label, edited, edited[results.indexOf(shown)]);
}
