import { create } from "zustand";
import type { PlacedObjects } from "../../experiments/placed-objects.ts";
import { ask, selectCanAsk } from "../engine/ask.ts";
import { connect } from "../engine/connect.ts";
import type { Result } from "../engine/model.ts";
import { type Studio, showError, useStudio } from "../state/store.ts";
import { useView } from "../state/view.ts";
import type { Distances } from "./distances.worker.ts";

export interface Comparison {
  /** The run beside the one on view, as a position among the results, which edits leave as it is. */
  other?: number;
  /** In the capture's frame. It has no file where it came with the capture. */
  truth?: { file?: File; objects: PlacedObjects };
}

export const useComparison = create<Comparison>(() => ({}));

export const distances = connect<Distances>(
  () => new Worker(new URL("./distances.worker.ts", import.meta.url), { type: "module" }),
);

export const compareWith = (other?: number): void => useComparison.setState({ other });

export function otherResult({ results, shown, run }: Studio, { other }: Comparison): Result | undefined {
  const result = other === undefined || run ? undefined : results[other];
  return result === shown ? undefined : result;
}

export function useOtherResult(): Result | undefined {
  const comparison = useComparison();
  return useStudio((studio) => otherResult(studio, comparison));
}

export async function chooseTruth(file?: File): Promise<void> {
  try {
    const truth = file && { file, objects: await distances.call((api) => api.openTruth(file)) };
    useComparison.setState({ truth });
    if (truth) useView.setState({ colouring: "truth" });
    else if (useView.getState().colouring === "truth") useView.setState({ colouring: "colour" });
  } catch (error) {
    showError(`${file?.name} could not be opened`, error);
  }
}

export async function requireTruth(): Promise<PlacedObjects> {
  const chosen = useComparison.getState().truth?.objects;
  const objects = chosen ?? (selectCanAsk(useStudio.getState()) ? await ask("ownTruth") : undefined);
  if (!objects)
    throw new Error("This capture comes with no true meshes. Choose a GLB of them under Compare.");
  if (!chosen) useComparison.setState({ truth: { objects } });
  return objects;
}

/** Edits keep the surveys, and runs add to them. Another capture or project has none of them. */
useStudio.subscribe(({ results }, before) => {
  if (results === before.results) return;
  if (!results.some(({ survey }) => before.results.some((other) => other.survey === survey)))
    useComparison.setState({}, true);
});
