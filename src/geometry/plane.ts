import { type Mat4, mat4, type Vec3, vec3 } from "./transform.ts";

/** The points p with normal . p + offset = 0. The normal is a unit vector toward the open side. */
export interface Plane {
  normal: Vec3;
  offset: number;
}

export function distanceToPlane({ normal, offset }: Plane, point: Vec3): number {
  return vec3.dot(normal, point) + offset;
}

export function transformPlane({ normal, offset }: Plane, rigid: Mat4): Plane {
  const turned = vec3.transformMat4Upper3x3(normal, rigid);
  return { normal: turned, offset: offset - vec3.dot(turned, mat4.getTranslation(rigid)) };
}
