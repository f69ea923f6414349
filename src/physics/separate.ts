import { boxUnion } from "../geometry/box.ts";
import { type Vec3, vec3 } from "../geometry/transform.ts";
import { areNear, clipped, depthAlong, type Hull, overlapOf, reachOf } from "./hull.ts";

const FLOOR = { normal: [0, -1, 0], offset: 0 };
/** Parts that overlap by less than this are touching. */
const TOUCH_METRES = 0.0005;
/** Things side by side are left this far apart, so that neither pushes the other. */
const CLEAR_METRES = 0.001;
/** A level cut is taken if it is no more than this much deeper than the shallowest: nothing slides on it. */
const LEVEL_METRES = 0.004;

export function aboveFloor(parts: readonly Hull[]): Hull[] {
  return parts.flatMap((part) => clipped(part, FLOOR) ?? []);
}

/**
 * Two things' parts, trimmed so that none of one reaches into the other: a simulator would throw them apart.
 * Of two parts the smaller gives way, unless the second thing is `firm`.
 */
export function separated(first: Hull[], second: Hull[], firm = false): [Hull[], Hull[]] {
  if (first.length === 0 || second.length === 0) return [first, second];
  const around = first.map(({ box }) => box).reduce(boxUnion);
  const mine: (Hull | undefined)[] = [...first];
  const theirs = second.flatMap((whole) => {
    if (!areNear(around, whole.box, 0)) return whole;
    let other: Hull | undefined = whole;
    for (const [i, part] of mine.entries()) {
      if (!part || !other || !areNear(part.box, other.box, -TOUCH_METRES)) continue;
      if (firm || part.volume < other.volume) mine[i] = outside(part, other);
      else other = outside(other, part);
    }
    return other ?? [];
  });
  return [mine.filter((part) => part !== undefined), theirs];
}

function outside(part: Hull, obstacle: Hull): Hull | undefined {
  const { normal, depth } = overlapOf(obstacle, part);
  if (depth <= TOUCH_METRES) return part;
  const level: Vec3 = [0, Math.sign(normal[1]) || 1, 0];
  const isLevel = depthAlong(obstacle, part, level) < depth + LEVEL_METRES;
  const way = isLevel ? level : normal;
  const offset = reachOf(obstacle.points, way) + (isLevel ? 0 : CLEAR_METRES);
  return clipped(part, { normal: vec3.negate(way), offset });
}
