import { cross, greatest, median, range, sum } from "d3-array";
import { type Mat4, mat4, vec3 } from "../../geometry/transform.ts";
import { type Pair, pairOf, Tally } from "./agreement.ts";
import { type Thumbnail, typicalDepth } from "./thumbnail.ts";

/** How well frames agree under one reading of them. */
export interface Trial {
  /** What the cameras' positions were multiplied by. */
  poseScale: number;
  agreement: number;
  /** From 0 to 1. Unlike `agreement`, it rewards closeness and a wide overlap. */
  score: number;
  /** Whether the frames share enough points for the figures to mean anything. */
  overlaps: boolean;
}

/** Of the frames' points: with fewer than this in common, they do not overlap. */
const MIN_SHARED = 0.15;
/** The scales tried put the typical two cameras from the first to the second of these times the depth apart. */
const BASELINES = [0.02, 6];
const COARSE_STEP = 0.12;
const REFINEMENTS = 7;

/** Compares every two of a few frames. */
export class Comparison {
  readonly #pairs: Pair[];
  readonly #enough: number;

  constructor(
    private readonly thumbnails: readonly Thumbnail[],
    poses: readonly Mat4[],
  ) {
    const all = range(poses.length);
    this.#pairs = cross(all, all).flatMap(([a, b]) => (a === b ? [] : [pairOf(thumbnails, poses, a, b)]));
    this.#enough = MIN_SHARED * sum(thumbnails, ({ points }) => points.length / 3);
  }

  at(poseScale: number): Trial {
    const tally = new Tally();
    for (const pair of this.#pairs) tally.compare(pair, poseScale);
    const { agreement, closeness, evidence } = tally;
    const score = closeness / (evidence + this.#enough || 1);
    return { poseScale, agreement, score, overlaps: evidence > this.#enough };
  }

  /** At the best of all scales, however far from 1. */
  atAnyScale(): Trial {
    const baseline = median(this.#pairs, (pair) => vec3.length(mat4.getTranslation(pair.otherFromOwn)));
    const unit = (typicalDepth(this.thumbnails) ?? 0) / (baseline ?? 0);
    if (!Number.isFinite(unit)) return this.at(1);
    const scales = range(Math.log(BASELINES[0]), Math.log(BASELINES[1]), COARSE_STEP).map(Math.exp);
    let best = bestOf([1, ...scales.map((scale) => scale * unit)].map((scale) => this.at(scale)));
    for (let i = 1; i <= REFINEMENTS; i++) {
      const step = Math.exp(COARSE_STEP / 2 ** i);
      best = bestOf([best, this.at(best.poseScale * step), this.at(best.poseScale / step)]);
    }
    return best;
  }
}

export function bestOf<T extends Trial>(trials: readonly T[]): T {
  return greatest(trials, ({ score }) => score) as T;
}
