import { useMemo } from "react";
import { create } from "zustand";
import type { FusionTrace } from "../../flow/fusion-trace.ts";
import { type HeatMap, heatMap, type MapKind } from "../../inspection/fusion/heat-map.ts";
import { type Reading, readingOf } from "../../inspection/fusion/read-trace.ts";
import type { ReplayProgress } from "../../inspection/fusion/replay.ts";
import type { SceneObject } from "../../pipeline/scene.ts";
import { useStudio } from "../state/store.ts";
import { useView } from "../state/view.ts";

/** How the selected object's fusion is looked at. */
export interface FusionView {
  /** In steps from the start of stage 1. Without it, the last. */
  position?: number;
  /** What the map and the cell sum up: the step on view, or the fused steps of a stage. */
  span: "step" | 0 | 1;
  map: MapKind | "none";
  /** The one view that the map is of. */
  only?: number;
  /** A cell with less heat gets no block. */
  threshold: number;
  slice?: { axis: number; layer: number };
  /** The views whose own shapes are drawn. */
  ghosts: number[];
  seeThrough: boolean;
  isolated: boolean;
  cell?: number;
}

export const useFusionView = create<FusionView>(() => ({
  span: 0,
  map: "disagreement",
  threshold: 0.5,
  ghosts: [],
  seeThrough: false,
  isolated: false,
}));

export interface Replaying {
  work?: ReplayProgress & { id: number; controller: AbortController };
  /** The trace whose exact numbers the engine holds. */
  held?: FusionTrace;
  /** The object that is to be traced as soon as its rerun ends. */
  awaited?: number;
}

export const useReplaying = create<Replaying>(() => ({}));

export const changeView = (changes: Partial<FusionView>): void => useFusionView.setState(changes);
export const scrubTo = (position: number): void => changeView({ position, span: "step" });

// Another object has other cells and other views.
useView.subscribe(({ selected }, before) => {
  if (selected !== before.selected) changeView({ cell: undefined, only: undefined, ghosts: [] });
});

/** The selected object of a finished run. */
export function useInspected(): SceneObject | undefined {
  const selected = useView(({ selected }) => selected);
  return useStudio(({ run, shown }) => (run ? undefined : shown?.objects.find(({ id }) => id === selected)));
}

export interface Moment {
  position: number;
  stage: number;
  step: number;
}

export function useMoment({ stages }: FusionTrace): Moment {
  const steps = stages[0].steps.length;
  const position = useFusionView(({ position = Infinity }) => Math.min(position, 2 * steps - 1));
  return { position, stage: Math.floor(position / steps), step: position % steps };
}

export function useReading(trace: FusionTrace): Reading {
  const span = useFusionView(({ span }) => span);
  const moment = useMoment(trace);
  const [stage, step] = span === "step" ? [moment.stage, moment.step] : [span, undefined];
  return useMemo(() => readingOf(trace, stage, step), [trace, stage, step]);
}

export function useHeatMap(reading: Reading): HeatMap {
  const map = useFusionView(({ map }) => map);
  const only = useFusionView(({ only }) => (reading.trace.views[only ?? -1] ? only : undefined));
  return useMemo(
    () => (map === "none" ? { cells: [], top: 1 } : heatMap(reading, map, only)),
    [reading, map, only],
  );
}
