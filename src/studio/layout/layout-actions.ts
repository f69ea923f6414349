import type { Similarity } from "../../geometry/transform.ts";
import type { Refit } from "../../inspection/layout/refit.ts";
import type { NamedStep } from "../../layout/history.ts";
import type { SceneObject } from "../../pipeline/scene.ts";
import { editObject, editScene } from "../editing/edits.ts";
import { askWith, selectCanAsk } from "../engine/ask.ts";
import { currentPace } from "../state/pace.ts";
import { showError, useStudio } from "../state/store.ts";
import { rest, useLayout } from "./layout-state.ts";
import { standing, toEngine } from "./standing.ts";

export const toggleLock = ({ id, locked }: SceneObject): void =>
  editObject(id, { locked: !locked }, locked ? "Unlock" : "Lock");

/** The user lets an object go. It is one step to undo, with its snap-back if it has one. */
export async function drop(
  { id, locked, sceneFromObject: home }: SceneObject,
  pose: Similarity,
): Promise<void> {
  const stay = (): void => editObject(id, { sceneFromObject: pose, refit: undefined }, "Move");
  if (locked || !useLayout.getState().snapsBack || !selectCanAsk(useStudio.getState())) return stay();
  await snapBack(id, pose, home, stay);
}

/** Fits one object from where it stands, with the others held. */
export const fitObject = ({ id, sceneFromObject }: SceneObject): Promise<void> =>
  snapBack(id, sceneFromObject);

/** Fits all but the locked objects together. */
export async function fitAll(): Promise<void> {
  const objects = (): SceneObject[] => useStudio.getState().shown?.objects ?? [];
  const ids = objects().map(({ id }) => id);
  await playFit(ids, {}, "scene", ({ poses, history }) => {
    const placed = objects().map((object) => {
      const { sceneFromObject } = poses.find(({ id }) => id === object.id) ?? object;
      const isSame = JSON.stringify(sceneFromObject) === JSON.stringify(object.sceneFromObject);
      return isSame ? object : { ...object, sceneFromObject, moved: true, refit: undefined };
    });
    editScene({ objects: placed, layout: history }, "Fit all");
  });
}

function snapBack(id: number, from: Similarity, home?: Similarity, otherwise?: () => void): Promise<void> {
  const keep = ({ poses: [{ sceneFromObject }], history }: Refit): void =>
    editObject(
      id,
      { sceneFromObject, refit: { ...history, ...(home && { home }) } },
      home ? "Move and snap back" : "Snap back",
    );
  return playFit([id], { [id]: from }, id, keep, otherwise);
}

/** Plays the steps as they arrive. A run, or a change of any pose or lock, meanwhile cancels it. */
async function playFit(
  ids: number[],
  dragged: Record<number, Similarity>,
  source: "scene" | number,
  keep: (refit: Refit) => void,
  otherwise?: () => void,
): Promise<void> {
  const { shown } = useStudio.getState();
  if (!shown) return;
  rest();
  const controller = new AbortController();
  const { signal } = controller;
  useLayout.setState({ dragged, fitting: { ids, steps: [], controller }, playhead: { at: 0, to: Infinity } });
  const { page, objects } = currentPace();
  const steps: NamedStep[] = [];
  const onProgress = (step: NamedStep): void => void steps.push(step);
  const timer = setInterval(
    () => {
      const { fitting } = useLayout.getState();
      if (fitting?.controller === controller && fitting.steps.length < steps.length)
        useLayout.setState({ fitting: { ...fitting, steps: [...steps] } });
    },
    Math.max(page, objects),
  );
  try {
    const refit = await toEngine.send(standing(shown, dragged), (posted) =>
      askWith({ about: shown, signal, onProgress }, "refit", posted, ids),
    );
    if (signal.aborted) return;
    const { playhead } = useLayout.getState();
    useLayout.setState({ fitting: undefined });
    keep(refit);
    useLayout.setState({ playhead, source: source === "scene" ? source : undefined });
  } catch (error) {
    if (signal.aborted) return;
    rest();
    otherwise?.();
    showError("The fit failed", error);
  } finally {
    clearInterval(timer);
  }
}
