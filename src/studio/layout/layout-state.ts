import { create } from "zustand";
import { shallow } from "zustand/shallow";
import type { Similarity } from "../../geometry/transform.ts";
import type { Penetration } from "../../inspection/layout/penetrations.ts";
import type { NamedStep } from "../../layout/history.ts";
import type { Scene } from "../../pipeline/scene.ts";
import { useStudio } from "../state/store.ts";
import { useView } from "../state/view.ts";
import type { Latest } from "./use-latest.ts";

export type Handle = "translate" | "rotate" | "scale";

interface LayoutMode {
  handle: Handle;
  /** Whether an object that is let go is fitted to the frames. */
  snapsBack: boolean;
  /** The history that the user asked for: the scene's, or the id of the object whose snap-back it is. */
  source?: "scene" | number;
  /** The step on view, which is fractional in between, and the one that it glides to. Without it, the scene is as it stands. */
  playhead?: { at: number; to: number };
  /** The object in the user's hand. */
  dragged?: Record<number, Similarity>;
  /** A refit that is under way. */
  fitting?: { ids: number[]; steps: NamedStep[]; controller: AbortController };
  penetrations: Latest<Penetration[]>;
}

export const useLayout = create<LayoutMode>(() => ({
  handle: "translate",
  snapsBack: true,
  penetrations: { isStale: true },
}));

/** Back to the scene as it stands. */
export function rest(): void {
  useLayout.getState().fitting?.controller.abort();
  useLayout.setState({ playhead: undefined, dragged: undefined, fitting: undefined, source: undefined });
}

/** All that a fit or a replay depends on. A new name, or a record that arrives, disturbs neither. */
const partsOf = (scene?: Scene): unknown[] => [
  scene?.layout,
  ...(scene?.objects.flatMap(({ mesh, sceneFromObject, locked }) => [mesh, sceneFromObject, locked]) ?? []),
];

useStudio.subscribe(({ shown, run }, before) => {
  const isChanged = shown !== before.shown && !shallow(partsOf(shown), partsOf(before.shown));
  if (isChanged || Boolean(run) !== Boolean(before.run)) rest();
});

useView.subscribe(({ selected }, before) => {
  if (
    selected !== before.selected &&
    useLayout.getState().source === undefined &&
    !useLayout.getState().fitting
  )
    rest();
});
