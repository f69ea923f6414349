import { range, sort } from "d3-array";
import { type Mat4, mat4, vec3 } from "../geometry/transform.ts";

/** As a share of the depth: a shorter baseline measures poorly, and across a longer one patches look different. */
const BEST_BASELINE = 0.15;
/** A turn of this much is as bad as a baseline e times too long or too short. */
const TURN_RADIANS = 0.35;

/** For each frame, the others that best show the same things from another place, best first. */
export function choosePartners(
  poses: readonly Mat4[],
  typicalDepth: number,
  count: number,
  maxTurnRadians = Infinity,
): number[][] {
  return poses.map((own) => {
    const costs = poses.map((other) => {
      const turn = vec3.angle(mat4.getAxis(own, 2), mat4.getAxis(other, 2));
      const baseline = vec3.distance(mat4.getTranslation(own), mat4.getTranslation(other)) / typicalDepth;
      return turn > maxTurnRadians
        ? Infinity
        : Math.abs(Math.log(baseline / BEST_BASELINE)) + turn / TURN_RADIANS;
    });
    const usable = range(poses.length).filter((other) => Number.isFinite(costs[other]));
    return sort(usable, (other) => costs[other]).slice(0, count);
  });
}
