import { DoubleSide, Ray, Triangle, Vector3 } from "three";
import type { MeshBVH } from "three-mesh-bvh";
import type { Vec3 } from "../geometry/transform.ts";

/** From a point inside a solid to the nearest place on its surface, in the solid's frame. */
export interface WayOut {
  exit: Vec3;
  /** Outward, at the exit. */
  normal: Vec3;
  depth: number;
}

const TOUCHING = 1e-4;
/** The cosine past which a point lies squarely behind a face, and not beside an edge. */
const SQUARELY_BEHIND = -0.9;

/**
 * Undefined for a point that is outside, or deeper than `limit`. A point is inside when the nearest face
 * turns away from it, and a ray straight on from it meets another that does.
 */
export function wayOut(tree: MeshBVH, point: Vec3, limit = Infinity): WayOut | undefined {
  const { boundingBox, index, attributes } = tree.geometry;
  const probe = new Vector3().fromArray(point);
  const nearest = boundingBox?.containsPoint(probe) && tree.closestPointToPoint(probe, undefined, 0, limit);
  // Past its limit the tree may give any triangle that it came across.
  if (!nearest || nearest.distance < TOUCHING || nearest.distance > limit) return undefined;
  const [a, b, c] = [0, 1, 2].map((k) => index?.getX(nearest.faceIndex * 3 + k) ?? 0);
  const normal = new Triangle()
    .setFromAttributeAndIndices(attributes.position, a, b, c)
    .getNormal(new Vector3());
  const inward = probe.clone().sub(nearest.point).normalize();
  if (normal.dot(inward) > SQUARELY_BEHIND) return undefined;
  const far = tree.raycastFirst(new Ray(probe, inward), DoubleSide);
  if ((far?.face?.normal.dot(inward) ?? 0) <= 0) return undefined;
  return { exit: nearest.point.toArray(), normal: normal.toArray(), depth: nearest.distance };
}
