import { max } from "d3-array";
import type { FusionRecord, StepRecord } from "../../flow/fusion-record.ts";
import {
  DISTANCE_SCALE,
  FULL_VOTE,
  type FusionTrace,
  type Placing,
  SIGHTS,
  type Sight,
  type Tally,
} from "../../flow/fusion-trace.ts";
import { type Mat4, mat4, type Vec3, vec3 } from "../../geometry/transform.ts";

// Reads what a trace holds, with no GPU.

/** One step's cells, or the mean of a stage's fused steps. */
export interface Reading {
  trace: FusionTrace;
  stage: number;
  live: Uint8Array;
  placing: Placing;
  /** Absent where nothing was fused. */
  tally?: Tally;
  /** The views that voted. */
  voters: number[];
}

export interface ViewInCell {
  sight: Sight;
  /** Where it voted: the mean of its votes, and its distance from the fused velocity. */
  kept?: number;
  dissent?: number;
}

export const distanceOf = (level: number): number => (level / DISTANCE_SCALE) ** 2;

/** Without a step, all of the stage. */
export function readingOf(trace: FusionTrace, stage: number, step?: number): Reading {
  const { live, placings, steps, tally } = trace.stages[stage];
  const read = step === undefined ? steps : [steps[step]];
  const fused = read.filter(({ tally }) => tally);
  const voters = [...trace.views.keys()].filter((view) =>
    fused.some(({ sources }) => sources.includes(trace.views[view].source)),
  );
  const placing = placings[(fused.at(-1) ?? read[0]).placing];
  return { trace, stage, live, placing, voters, tally: step === undefined ? tally : read[0].tally };
}

export function viewInCell(
  { live, placing, tally, voters }: Reading,
  view: number,
  cell: number,
): ViewInCell {
  const at = view * live.length + cell;
  const sight = SIGHTS[placing.sights[at]];
  if (!tally || !live[cell] || !voters.includes(view)) return { sight };
  return { sight, kept: 1 - tally.rejected[at] / FULL_VOTE, dissent: distanceOf(tally.dissent[at]) };
}

/** The greatest distance or rejected share. All the steps of a stage share one, so that scrubbing shows how it changes. */
export function greatestOf({ trace, stage, tally }: Reading, kind: keyof Tally): number {
  const traced = trace.stages[stage];
  const alike: { tally?: Tally }[] = tally === traced.tally ? [traced] : traced.steps;
  const level = max(alike, ({ tally }) => tally && max(tally[kind])) || 1;
  return kind === "rejected" ? level / FULL_VOTE : distanceOf(level);
}

/** A view's distance from the fused velocity in each step of both stages: the root mean square over the cells. */
export function dissentByStep({ stages, views }: FusionTrace, view: number): (number | null)[] {
  return stages.flatMap(({ live, steps }) =>
    steps.map(({ tally, sources }) => {
      if (!tally || !sources.includes(views[view].source)) return null;
      let [squares, cells] = [0, 0];
      for (let cell = 0; cell < live.length; cell++) {
        squares += distanceOf(tally.dissent[view * live.length + cell]) ** 2;
        cells += live[cell];
      }
      return Math.sqrt(squares / cells);
    }),
  );
}

export const cellIndex = ([nx, ny]: Vec3, [x, y, z]: Vec3): number => x + nx * (y + ny * z);

/** The cell nearest to a point of the trace's scene. */
export function cellNear(cells: Vec3, sceneFromCells: Mat4, point: Vec3): number {
  const at = vec3.transformMat4(point, mat4.inverse(sceneFromCells));
  return cellIndex(
    cells,
    at.map((along, axis) => Math.min(Math.max(Math.floor(along), 0), cells[axis] - 1)),
  );
}

/** Where the fused views change, in steps from the start of stage 1. */
export function turningPoints(record: readonly (readonly StepRecord[])[]): { at: number; label: string }[] {
  return record.flatMap((steps, stage) => {
    const start = stage * steps.length;
    const isFused = steps.map(({ sources }) => sources.length > 1);
    const [first, end] = [isFused.indexOf(true), isFused.lastIndexOf(true) + 1];
    return [
      ...(stage > 0 ? [{ at: start, label: `Stage ${stage + 1}` }] : []),
      ...(first > 0 ? [{ at: start + first, label: "Helpers" }] : []),
      ...(end > 0 && end < steps.length ? [{ at: start + end, label: "Early stop" }] : []),
    ];
  });
}

/** Another adapter rounds otherwise, which changes a few votes. */
const KEPT_TOLERANCE = 0.002;

export function replaysRecord({ stages }: FusionTrace, record: FusionRecord): boolean {
  const [replayed, recorded] = [stages.flatMap(({ steps }) => steps), record.flat()];
  const isSame = ({ sources, kept }: StepRecord, i: number): boolean =>
    String(sources) === String(recorded[i].sources) &&
    kept.every((share, view) => Math.abs(share - recorded[i].kept[view]) < KEPT_TOLERANCE);
  return replayed.length === recorded.length && replayed.every(isSame);
}
