import { create } from "zustand";
import type { PlacedObjects } from "../../experiments/placed-objects.ts";
import { ask, selectCanAsk } from "../engine/ask.ts";
import { connect } from "../engine/connect.ts";
import type { Result } from "../engine/model.ts";
import { originalOf } from "../state/sources.ts";
import { type Studio, selectSource, showError, useStudio } from "../state/store.ts";
import { useView } from "../state/view.ts";
import type { Distances } from "./distances.worker.ts";

export interface Comparison {
  /** The run beside the one on view, as a position among the results, which edits leave as it is. */
  other?: number;
  /** In the capture's frame. It has no file where it came with the capture. */
  truth?: { file?: File; objects: PlacedObjects };
  /** A truth that is being read. */
  opening?: File;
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

/** One truth serves the colours, the comparison and the evaluations. Says whether the file became it. */
export async function chooseTruth(file?: File): Promise<boolean> {
  useComparison.setState({ opening: file });
  try {
    const truth = file && { file, objects: await distances.call((api) => api.openTruth(file)) };
    if (useComparison.getState().opening !== file) return false;
    useComparison.setState({ truth });
    if (!truth && useView.getState().colouring === "truth") useView.setState({ colouring: "colour" });
    return Boolean(truth);
  } catch (error) {
    showError(`${file?.name} could not be opened`, error);
    return false;
  } finally {
    if (useComparison.getState().opening === file) useComparison.setState({ opening: undefined });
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

useStudio.subscribe((now, before) => {
  // Edits keep the surveys, and runs add to them. Another capture or project has none of them.
  const isOtherWork =
    now.results !== before.results &&
    !now.results.some(({ survey }) => before.results.some((other) => other.survey === survey));
  if (isOtherWork) compareWith(undefined);
  const capture = originalOf(selectSource(now));
  if (capture !== originalOf(selectSource(before)) || (isOtherWork && !capture))
    useComparison.setState({ truth: undefined, opening: undefined });
});
