import { max, range } from "d3-array";
import { spread } from "../../geometry/spread.ts";
import { type Mat4, mat4, vec3 } from "../../geometry/transform.ts";

const [CHAINS, LINKS] = [5, 4];
/** From one link to the next the camera turns by at least the first, and by less than the second. */
const TURN_RADIANS = [0.15, 0.7];
/** Or it moves by this share of the whole path's reach. */
const MOVE_SHARE = 0.08;

/**
 * A few frames, ascending, in chains whose links overlap and yet differ. It goes by the angle between two poses,
 * which is the same under every convention and scale.
 */
export function chooseSample(poses: readonly Mat4[]): number[] {
  const all = range(poses.length);
  if (all.length <= CHAINS * LINKS) return all;
  const apart = (a: number, b: number): number =>
    vec3.distance(mat4.getTranslation(poses[a]), mat4.getTranslation(poses[b]));
  const reach = max(all, (i) => apart(0, i)) ?? 0;
  const chosen = new Set<number>();
  for (let at of spread(all, CHAINS)) {
    chosen.add(at);
    for (let link = 1; link < LINKS; link++) {
      const later = [...all.slice(at), ...all.slice(0, at)].filter((i) => !chosen.has(i));
      const follows = (i: number): boolean => {
        const turn = angleBetween(poses[at], poses[i]);
        return turn < TURN_RADIANS[1] && (turn > TURN_RADIANS[0] || apart(at, i) > MOVE_SHARE * reach);
      };
      at = later.find(follows) ?? later[0];
      chosen.add(at);
    }
  }
  return [...chosen].sort((a, b) => a - b);
}

function angleBetween(a: Mat4, b: Mat4): number {
  const trace = [0, 1, 2].reduce((sum, k) => sum + vec3.dot(mat4.getAxis(a, k), mat4.getAxis(b, k)), 0);
  return Math.acos(Math.min(1, Math.max(-1, (trace - 1) / 2)));
}
