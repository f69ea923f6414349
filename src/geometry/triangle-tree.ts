import { BufferAttribute, BufferGeometry, Vector3 } from "three";
import { type BVHOptions, MeshBVH } from "three-mesh-bvh";
import type { Mesh } from "./mesh.ts";
import type { Vec3 } from "./transform.ts";

export function treeOf(
  { positions, indices }: Pick<Mesh, "positions" | "indices">,
  options?: BVHOptions,
): MeshBVH {
  // The tree reorders the indices that it is given.
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices.slice(), 1));
  return new MeshBVH(geometry.setAttribute("position", new BufferAttribute(positions, 3)), {
    verbose: false,
    ...options,
  });
}

/** From a point to the triangles. A `limit` makes the search quicker, and is returned if none is nearer. */
export function distanceTo(tree: MeshBVH, point: Vec3 | Vector3, limit = Infinity): number {
  const from = Array.isArray(point) ? new Vector3(...point) : point;
  // Past its limit the tree may give any triangle that it came across.
  return Math.min(limit, tree.closestPointToPoint(from, undefined, 0, limit)?.distance ?? limit);
}
