import { type Mat4, mat4, vec3 } from "../geometry/transform.ts";

/** Two cameras differ by how far apart they are, and how far apart the points this far ahead of them. */
const LOOK_AHEAD_METRES = 2;

/** Every index, each the least like all before it, so that any first few cover the capture. */
export function* farthestFirst(poses: readonly Mat4[]): Generator<number> {
  const views = Float64Array.from(
    poses.flatMap((pose) => [
      ...mat4.getTranslation(pose),
      ...vec3.transformMat4([0, 0, LOOK_AHEAD_METRES], pose),
    ]),
  );
  const gaps = new Float64Array(poses.length).fill(Infinity);
  for (let count = 0, next = 0; count < poses.length; count++) {
    yield next;
    gaps[next] = -1;
    next = narrowGaps(gaps, views, next);
  }
}

/** Lowers each squared gap to that from the view just taken, and returns the widest. */
function narrowGaps(gaps: Float64Array, views: Float64Array, taken: number): number {
  let widest = 0;
  for (let i = 0; i < gaps.length; i++) {
    let gap = 0;
    for (let k = 0; k < 6; k++) gap += (views[i * 6 + k] - views[taken * 6 + k]) ** 2;
    gaps[i] = Math.min(gaps[i], gap);
    if (gaps[i] > gaps[widest]) widest = i;
  }
  return widest;
}
