import { type Vec3, vec3 } from "./transform.ts";

/** The points p with normal . p + offset = 0. The normal is a unit vector toward the open side. */
export interface Plane {
  normal: Vec3;
  offset: number;
}

export function distanceToPlane({ normal, offset }: Plane, point: Vec3): number {
  return vec3.dot(normal, point) + offset;
}
