import { BufferAttribute, BufferGeometry } from "three";
import { MeshBVH } from "three-mesh-bvh";
import type { Mesh } from "./mesh.ts";

export function treeOf({ positions, indices }: Pick<Mesh, "positions" | "indices">): MeshBVH {
  // The tree reorders the indices that it is given.
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices.slice(), 1));
  return new MeshBVH(geometry.setAttribute("position", new BufferAttribute(positions, 3)));
}
