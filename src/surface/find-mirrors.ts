import { range } from "d3-array";
import { type Mat4, mat4 } from "../geometry/transform.ts";
import type { Matcher } from "./matcher.ts";

/** Shares of the mirrored points: the least that must land on measured surface, and the most in empty space. */
const [MIN_AGREEING, MAX_CONFLICTING] = [0.45, 0.015];
/** A plane is fixed only if moving it this many tolerances, either way, adds this much doubt. */
const [NUDGE, MIN_ADDED_DOUBT] = [2.5, 0.01];

/** The upright planes in which an object is its own mirror image, as motions of the world. */
export async function findMirrors(matcher: Matcher): Promise<Mat4[]> {
  const { box, longest, tolerance, worldFromObject } = matcher;
  const mirrors: Mat4[] = [];
  for (const axis of [0, 2]) {
    const motionOf = ([offset, arc]: number[]): Mat4 => {
      const onPlane = mat4.translate(mat4.rotationY((2 * arc) / longest), [0, 0, 0].with(axis, offset / 2));
      return mat4.multiply(mat4.scale(onPlane, [1, 1, 1].with(axis, -1)), mat4.inverse(onPlane));
    };
    const starts = range(-12, 13).map((i) => [(i / 12) * box.max[axis], 0]);
    const [offset, arc] = await matcher.search(matcher, starts, motionOf);
    const nudged = [0, -1, 1].map((side) => motionOf([offset + side * NUDGE * tolerance, arc]));
    const [own, best, ...beside] = await matcher.test(matcher, [mat4.identity(), ...nudged]);
    // Without this, the front of a wardrobe would pass as a thin symmetric thing.
    const isFixed = beside.every(({ doubtful }) => doubtful > best.doubtful + MIN_ADDED_DOUBT);
    if (
      isFixed &&
      best.agreeing >= MIN_AGREEING * own.agreeing &&
      best.conflicting <= own.conflicting + MAX_CONFLICTING
    )
      mirrors.push(mat4.multiply(mat4.multiply(worldFromObject, nudged[0]), mat4.inverse(worldFromObject)));
  }
  return mirrors;
}
