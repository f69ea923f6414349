import { greatest, maxIndex, sum } from "d3-array";
import type { Vec3 } from "../geometry/transform.ts";
import { CELL } from "../mapping/distance-field.ts";
import { type Interior, MIN_CLEARANCE } from "./interior.ts";

/** +Y is glTF's up, and +Z that of most scans. It decides in a room that gives little sign. */
const PRIOR = [0, 0, 0, 0.2, 0, 0.12];
const WEIGHTS = { width: 0.5, roomy: 0.3, lean: 4 };
/** Rooms are about this high. */
const [LOWEST, HIGHEST] = [2.1, 4.5];

export interface Up {
  /** 0 to 5 for -X, +X, -Y, +Y, -Z and +Z. */
  direction: number;
  /** The commonest height of the free space, in metres. */
  headroom: number;
}

/**
 * Finds up from the shape of a region, unless it is `given`. Floors and ceilings are the widest surfaces, they lie a room's height
 * apart, and things stand on the floor, so the region's sides are more broken near it.
 */
export function findUp(interior: Interior, region: readonly number[], given?: Vec3): Up {
  const axes = [0, 1, 2].map((axis) => measureRuns(interior, interior.labels[region[0]], axis));
  const runs = sum(axes, ({ count }) => count);
  const options = PRIOR.map((prior, direction) => {
    const { count, lean, headroom } = axes[direction >> 1];
    const roomy = Number(headroom > LOWEST && headroom < HIGHEST);
    const score =
      (WEIGHTS.width * count) / runs +
      WEIGHTS.roomy * roomy +
      WEIGHTS.lean * (direction % 2 ? -lean : lean) +
      prior;
    return { direction, headroom, score: given ? given[direction >> 1] * (direction % 2 ? 1 : -1) : score };
  });
  return greatest(options, ({ score }) => score) as Up;
}

/** `lean` is where along their runs the cells beside an obstacle lie on average, from -0.5 to 0.5. */
function measureRuns(
  interior: Interior,
  label: number,
  axis: number,
): Record<"count" | "lean" | "headroom", number> {
  const { labels, field } = interior;
  const sideways = interior.strides
    .filter((_, other) => other !== axis)
    .flatMap((stride) => [stride, -stride]);
  const cellsByLength = new Uint32Array(field.size[axis] + 1);
  let [count, beside, lean] = [0, 0, 0];
  interior.forEachLine(axis, (first, stride, length) => {
    for (let start = 0, end = 0; start < length; start = end + 1) {
      for (end = start; end < length && labels[first + end * stride] === label; ) end++;
      if (end === start) continue;
      count++;
      cellsByLength[end - start] += end - start;
      for (let k = start; k < end; k++) {
        if (!sideways.some((step) => field.atCell(first + k * stride + step) < MIN_CLEARANCE)) continue;
        beside++;
        lean += (k + 0.5 - start) / (end - start) - 0.5;
      }
    }
  });
  return {
    count,
    lean: lean / (beside || 1),
    headroom: (maxIndex(cellsByLength) - 0.5) * CELL + 2 * MIN_CLEARANCE,
  };
}
