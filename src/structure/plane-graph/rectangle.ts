import { type Vec3, vec3 } from "../../geometry/transform.ts";

/** The nearest point to `point` of the rectangle whose corners are given in order round it. */
export function nearestInRectangle(
  [first, second, , last]: readonly Vec3[],
  point: Vec3,
  into = vec3.create(),
): Vec3 {
  const [u, v] = [shareAlong(first, second, point), shareAlong(first, last, point)];
  for (let i = 0; i < 3; i++) into[i] = first[i] + u * (second[i] - first[i]) + v * (last[i] - first[i]);
  return into;
}

/** By alternating projections, which close in on the nearest points of two convex sets. */
export function distanceBetweenRectangles(a: readonly Vec3[], b: readonly Vec3[]): number {
  const [onA, onB] = [vec3.midpoint(a[0], a[2]), vec3.create()];
  for (let round = 0; round < 3; round++) nearestInRectangle(a, nearestInRectangle(b, onA, onB), onA);
  return vec3.distance(onA, onB);
}

function shareAlong(from: Vec3, to: Vec3, point: Vec3): number {
  let along = 0;
  for (let i = 0; i < 3; i++) along += (point[i] - from[i]) * (to[i] - from[i]);
  return Math.min(1, Math.max(0, along / vec3.distanceSq(from, to)));
}
