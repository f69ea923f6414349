import { greatest, quantile, range, sum } from "d3-array";
import { valueAt } from "../capture/resample-frame.ts";
import type { Random } from "../geometry/random.ts";
import { spread } from "../geometry/spread.ts";
import type { Anchor } from "./anchors.ts";
import { fitGrid, valuesIn } from "./correction-grid.ts";
import type { Prediction } from "./depth-network.ts";

/** Wrong matches fit some line too, so one needs this many anchors and this share of them besides. */
const [MIN_ANCHORS, MIN_SUPPORT] = [12, 0.3];
const [TRIALS, TRIAL_ANCHORS] = [100, 300];
/** As a share of the depth: how far a network's depth is off, at its best scale and shift. */
const TOLERANCE = 0.08;

/**
 * Turns one frame's prediction into depth: a scale and a shift, then a smooth correction. `apply-fit.wgsl` does to every
 * pixel what `depthsAt` does to a few.
 */
export class FrameFit {
  /** Predictions at these two values count as 0 and 1. */
  readonly span: number[];
  /** Depth is (slope x prediction + shift) to this power. */
  readonly power: 1 | -1;
  /** Absent until anchors have fixed it. */
  line?: [slope: number, shift: number];
  /** Of the depth's logarithm. */
  grid: Float32Array = fitGrid([], TOLERANCE);

  constructor(readonly prediction: Prediction) {
    const values = Float32Array.from(
      spread(range(prediction.values.length), 3001),
      (i) => prediction.values[i],
    );
    this.span = [0.01, 0.99].map((share) => quantile(values, share) ?? Number.NaN);
    this.power = prediction.kind === "inverse" ? -1 : 1;
  }

  /** NaN where there is no prediction, or no fit. */
  depthsAt(places: readonly Pick<Anchor, "u" | "v">[]): number[] {
    const cube = places.map(({ u, v }) => [u, v, this.#levelAt(u, v)]);
    return valuesIn(this.grid, cube).map((log, i) => this.#onLine(cube[i][2], this.line) * Math.exp(log));
  }

  /** Finds the scale and the shift that most anchors agree with, by RANSAC. Without such a line it changes nothing. */
  fitLine(anchors: readonly Anchor[], random: Random): void {
    const known = spread(anchors, TRIAL_ANCHORS)
      .map(({ u, v, depth }) => ({ level: this.#levelAt(u, v), depth, value: depth ** this.power }))
      .filter(({ level }) => Number.isFinite(level));
    if (known.length < MIN_ANCHORS) return;
    const lines = range(TRIALS).flatMap((): [number, number][] => {
      const [a, b] = [0, 1].map(() => random.pick(known));
      const slope = (a.value - b.value) / (a.level - b.level);
      return slope > 0 && Number.isFinite(slope) ? [[slope, a.value - slope * a.level]] : [];
    });
    const support = (line: [number, number]): number =>
      sum(
        known,
        ({ level, depth }) => 1 / (1 + (Math.log(this.#onLine(level, line) / depth) / TOLERANCE) ** 2),
      );
    const best = greatest(lines, support);
    if (best && support(best) > MIN_ANCHORS + MIN_SUPPORT * known.length) this.line = best;
  }

  /** Takes a prediction in metres as it is. */
  trust(metresPerUnit: number): void {
    this.line = [(this.span[1] - this.span[0]) / metresPerUnit, this.span[0] / metresPerUnit];
  }

  fitCorrection(anchors: readonly Anchor[]): void {
    const targets = anchors.map(({ u, v, depth, weight }) => {
      const level = this.#levelAt(u, v);
      return { at: [u, v, level], value: Math.log(depth / this.#onLine(level, this.line)), weight };
    });
    this.grid = fitGrid(
      targets.filter(({ value }) => Number.isFinite(value)),
      TOLERANCE,
    );
  }

  #levelAt(u: number, v: number): number {
    return (valueAt(this.prediction, u, v) - this.span[0]) / (this.span[1] - this.span[0]);
  }

  #onLine(level: number, line?: [number, number]): number {
    const value = line ? line[0] * level + line[1] : 0;
    return value > 0 ? value ** this.power : Number.NaN;
  }
}
