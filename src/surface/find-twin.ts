import { cross } from "d3-array";
import { boundsOf, boxSize } from "../geometry/box.ts";
import { type Mat4, mat4, transformPoints } from "../geometry/transform.ts";
import type { Matcher } from "./matcher.ts";

/** Shares of the moved points: the least that must land on measured surface, and the most in empty space. */
const [MIN_AGREEING, MAX_CONFLICTING] = [0.4, 0.03];

/** The upright motion of the world that takes `here` onto `there`, if the two are one shape. */
export async function findTwin(here: Matcher, there: Matcher): Promise<Mat4 | undefined> {
  const motionOf = ([x, y, z, arc]: number[]): Mat4 =>
    mat4.rotateY(mat4.translation([x, y, z]), (2 * arc) / here.longest);
  // Each was seen in part, so any of their boxes' sides may be the ones that coincide.
  const starts = [0, 1, 2, 3].flatMap((quarter) => {
    const arc = (quarter * Math.PI * here.longest) / 4;
    const turned = boundsOf(transformPoints(here.points, motionOf([0, 0, 0, arc])));
    const [xs, ys, zs] = [0, 1, 2].map((axis) => [
      there.box.min[axis] - turned.min[axis],
      there.box.max[axis] - turned.max[axis],
    ]);
    return ys.flatMap((y) => cross(xs, zs, (x, z) => [x, y, z, arc]));
  });
  const motion = motionOf(await there.search(here, starts, motionOf));
  const [[forth], [back], [hereAlone], [thereAlone]] = await Promise.all([
    there.test(here, [motion]),
    here.test(there, [mat4.inverse(motion)]),
    here.test(here, [mat4.identity()]),
    there.test(there, [mat4.identity()]),
  ]);
  const conflictOfNoise = Math.max(hereAlone.conflicting, thereAlone.conflicting);
  const isTwin =
    Math.max(forth.agreeing, back.agreeing) >= MIN_AGREEING &&
    Math.max(forth.conflicting, back.conflicting) <= conflictOfNoise + MAX_CONFLICTING;
  return isTwin
    ? mat4.multiply(mat4.multiply(there.worldFromObject, motion), mat4.inverse(here.worldFromObject))
    : undefined;
}

/** How unlike two objects' measured heights and widths are: 0 for the same, 1 for a factor of e. */
export function sizeGap(a: Matcher, b: Matcher): number {
  const [first, second] = [a, b].map(({ box }) => {
    const [x, height, z] = boxSize(box);
    return [height, Math.max(x, z)];
  });
  return Math.max(...first.map((length, i) => Math.abs(Math.log(length / second[i]))));
}
