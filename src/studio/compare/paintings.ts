import { useEffect } from "react";
import { create } from "zustand";
import { useShallow } from "zustand/shallow";
import { placedObjects } from "../../experiments/placed-objects.ts";
import { mat4 } from "../../geometry/transform.ts";
import type { Painting, Placed } from "../../inspection/compare/painting.ts";
import type { ObjectMesh } from "../../pipeline/scene.ts";
import { askWith } from "../engine/ask.ts";
import type { Result } from "../engine/model.ts";
import { showError, useStudio } from "../state/store.ts";
import { useView } from "../state/view.ts";
import { COLOURINGS, isMeasure, type Measure, SCALES } from "./colourings.ts";
import { compareWith, distances, requireTruth, useComparison, useOtherResult } from "./comparison.ts";

interface Paintings {
  measure?: Measure;
  byMesh: ReadonlyMap<ObjectMesh, Painting>;
  busy?: boolean;
}

export const usePaintings = create<Paintings>(() => ({ byMesh: new Map() }));

/** What changes a painting. A new name does not. */
const geometryOf = (result?: Result): unknown[] =>
  result?.objects.flatMap(({ mesh, sceneFromObject }) => [mesh, sceneFromObject]) ?? [];

/** Keeps the paintings of the runs on view up to date with the chosen colouring. */
export function usePainter(): void {
  const colouring = useView(({ colouring }) => colouring);
  const other = useOtherResult();
  const truthFile = useComparison(({ truth }) => truth?.file);
  const geometry = useStudio(
    useShallow(({ run, shown }) => (run ? [] : [...geometryOf(shown), ...geometryOf(other)])),
  );
  // biome-ignore lint/correctness/useExhaustiveDependencies: `geometry` stands for both results
  useEffect(() => {
    const studio = useStudio.getState();
    const { shown, results } = studio;
    if (!isMeasure(colouring) || !shown || geometry.length === 0) return;
    if (COLOURINGS[colouring].unavailable?.(studio)) return useView.setState({ colouring: "colour" });
    if (colouring === "difference" && !other) {
      compareWith(results.findLastIndex((result) => result !== shown));
      return;
    }
    const controller = new AbortController();
    const { signal } = controller;
    usePaintings.setState({ busy: true });
    paintAll(colouring, shown, other, signal).then(
      (byMesh) => signal.aborted || usePaintings.setState({ measure: colouring, byMesh, busy: false }),
      (error) => {
        if (signal.aborted) return;
        useView.setState({ colouring: "colour" });
        showError(`${COLOURINGS[colouring].name} cannot be shown`, error);
      },
    );
    return () => {
      controller.abort();
      usePaintings.setState({ byMesh: new Map() }, true);
    };
  }, [colouring, geometry, truthFile]);
}

async function paintAll(
  measure: Measure,
  shown: Result,
  other: Result | undefined,
  signal: AbortSignal,
): Promise<Paintings["byMesh"]> {
  const byMesh = new Map<ObjectMesh, Painting>();
  const limit = SCALES[measure].range[1];
  // The run on view goes last, so that its survey is the one that the engine keeps.
  for (const [result, opposite] of other
    ? [
        [other, shown],
        [shown, other],
      ]
    : [[shown]]) {
    const objects = result.objects.map(
      ({ id, sceneFromObject, mesh: { positions, indices } }): Placed => ({
        id,
        sceneFromObject,
        mesh: { positions, indices },
      }),
    );
    let paintings: Painting[];
    if (measure === "residual")
      paintings = await askWith({ about: result, signal }, "paintResiduals", objects, limit);
    else {
      const reference = measure === "truth" ? await requireTruth() : placedObjects(opposite);
      const captureFromScene = mat4.inverse(result.survey.sceneFromCapture);
      signal.throwIfAborted();
      paintings = await distances.call((api) => api.paint(objects, reference, captureFromScene, limit));
    }
    for (const [i, { mesh }] of result.objects.entries()) byMesh.set(mesh, paintings[i]);
  }
  return byMesh;
}
