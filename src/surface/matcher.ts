import { cross, maxIndex, mean, rollup } from "d3-array";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import clearWgsl from "#shaders/surface/clear-around.wgsl?raw";
import matchWgsl from "#shaders/surface/match-points.wgsl?raw";
import type { Subject } from "../flow/subject.ts";
import { type Box, boundsOf, boxSize } from "../geometry/box.ts";
import { spread } from "../geometry/spread.ts";
import { squareFrame } from "../geometry/square-frame.ts";
import { type Mat4, mat4, transformPoints } from "../geometry/transform.ts";
import { Kernel } from "../gpu/kernel.ts";
import type { Measurements } from "./measurements.ts";

/** Shares of the points that were moved onto an object. */
export interface Match {
  /** On its measured surface. */
  agreeing: number;
  /** In space that was seen empty, if only just. */
  doubtful: number;
  /** Well inside such space. */
  conflicting: number;
  /** Higher for a closer fit with less doubt. */
  score: number;
}

const [POINTS, WITNESSES, CELLS_ACROSS] = [384, 14, 40];
/** As in `match-points.wgsl`. */
const FIT_STEPS = 1024;
const DOUBT_COST = 2;
/** A search's steps, as shares of the object's longest side. They halve whenever no neighbour is better. */
const [FIRST_STEP, LAST_STEP] = [0.024, 0.001];
const MAX_ROUNDS = 14;

const kernel = new Kernel("surface/match-points", [frameWgsl, clearWgsl, matchWgsl]);

/** Tells how well another shape, once moved, agrees with what the frames know of one object. */
export class Matcher {
  /** Upright and square to the object. */
  readonly worldFromObject: Mat4;
  /** Around the measured points, in that frame. */
  readonly box: Box;
  readonly longest: number;
  /** Metres within which two measurements of one surface agree. */
  readonly tolerance: number;
  /** Spread evenly over the measured surface, in that frame. */
  readonly points: Float32Array;

  constructor(
    readonly subject: Subject,
    private readonly measurements: Measurements,
    noise: number,
  ) {
    this.worldFromObject = squareFrame(subject.points);
    const points = transformPoints(subject.points, mat4.inverse(this.worldFromObject));
    this.box = boundsOf(points);
    this.longest = Math.max(...boxSize(this.box), noise);
    this.tolerance = 2 * noise + 0.008 * this.longest;
    this.points = thinned(points, this.longest / CELLS_ACROSS);
  }

  /** A match for each motion, which takes `other`'s points into this object's frame. */
  test(other: Matcher, motions: readonly Mat4[], tolerance = this.tolerance): Promise<Match[]> {
    const { stack, id, views } = this.subject;
    const points = other.points.length / 3;
    return stack.gpu.scoped(async (scope) => {
      const bindings = {
        ...this.measurements,
        params: { id, points, tolerance },
        witnesses: scope.upload(Uint32Array.from(spread(views, WITNESSES), ({ frame }) => frame)),
        points: scope.upload(other.points),
        motions: scope.upload(
          Float32Array.from(motions.flatMap((m) => mat4.multiply(this.worldFromObject, m))),
        ),
        counts: scope.buffer(motions.length * 16),
      };
      stack.gpu.dispatch(kernel, bindings, [points, motions.length]);
      const counts = new Uint32Array(await stack.gpu.read(bindings.counts));
      return motions.map((_, i) => {
        const [agreeing, fit, doubtful, conflicting] = [0, 1, 2, 3].map((k) => counts[i * 4 + k] / points);
        return { agreeing, doubtful, conflicting, score: fit / FIT_STEPS - DOUBT_COST * doubtful };
      });
    });
  }

  /**
   * The motion, near the best of `starts`, that best takes `other` onto this object. A motion's parameters are all
   * lengths, so that one step suits them all.
   */
  async search(
    other: Matcher,
    starts: number[][],
    motionOf: (parameters: number[]) => Mat4,
  ): Promise<number[]> {
    let [candidates, best] = [starts, starts[0]];
    let step = this.longest * FIRST_STEP;
    for (let round = 0; round < MAX_ROUNDS && step > this.longest * LAST_STEP; round++) {
      const [motions, tolerance] = [candidates.map(motionOf), Math.max(step, this.tolerance)];
      const forth = await this.test(other, motions, tolerance);
      // One way alone, the points would sink into what no frame saw.
      const back =
        other === this
          ? forth
          : await other.test(
              this,
              motions.map((motion) => mat4.inverse(motion)),
              tolerance,
            );
      const winner = maxIndex(forth, ({ score }, i) => score + back[i].score);
      if (winner === 0) step /= 2;
      best = candidates[winner];
      candidates = neighbours(best, step);
    }
    return best;
  }
}

/** The point itself first, so that it wins a tie, then those a step away along one or two axes. */
function neighbours(centre: number[], step: number): number[][] {
  const offsets = centre.reduce<number[][]>(
    (partial) => cross(partial, [0, -1, 1], (head, last) => [...head, last]),
    [[]],
  );
  return offsets
    .filter((offset) => offset.filter(Boolean).length <= 2)
    .map((offset) => centre.map((value, i) => value + offset[i] * step));
}

/** The mean of each cell's points, in an order that does not depend on theirs. */
function thinned(points: Float32Array, cell: number): Float32Array {
  const starts = Array.from({ length: points.length / 3 }, (_, i) => i * 3);
  const means = rollup(
    starts,
    (members) => [0, 1, 2].map((axis) => mean(members, (start) => points[start + axis]) ?? 0),
    (start) => [0, 1, 2].reduce((key, axis) => key * 256 + Math.floor(points[start + axis] / cell), 0),
  );
  const ordered = [...means].sort(([a], [b]) => a - b).map(([, point]) => point);
  return Float32Array.from(spread(ordered, POINTS).flat());
}
