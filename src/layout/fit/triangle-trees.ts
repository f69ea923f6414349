import { MeshoptSimplifier } from "meshoptimizer/simplifier";
import type { MeshBVH } from "three-mesh-bvh";
import { transformPoints } from "../../geometry/transform.ts";
import { treeOf } from "../../geometry/triangle-tree.ts";
import type { Scope } from "../../gpu/scope.ts";
import type { Body } from "./body.ts";

/** A denser mesh is simplified for the fit, by at most so many radii. */
const [DENSE_TRIANGLES, MAX_ERROR_RADII] = [50_000, 0.001];
const [NODE_FLOATS, TRIANGLE_FLOATS] = [8, 12];
/** What fits WebGPU's default 128 MiB binding. */
const MAX_TRIANGLES = Math.floor(2 ** 25 / TRIANGLE_FLOATS);
const LEAF_TRIANGLES = 3;

/** A bounding volume hierarchy over a body's triangles, in its own frame. */
export async function triangleTree({ object: { mesh }, bodyFromMesh }: Body): Promise<MeshBVH> {
  const positions = transformPoints(mesh.positions, bodyFromMesh);
  const isDense = mesh.indices.length > DENSE_TRIANGLES * 3;
  const indices = isDense ? await thinned(positions, mesh.indices) : mesh.indices;
  return treeOf({ positions, indices }, { targetLeafSize: LEAF_TRIANGLES });
}

async function thinned(positions: Float32Array, indices: Uint32Array): Promise<Uint32Array> {
  await MeshoptSimplifier.ready;
  const welded = MeshoptSimplifier.generatePositionRemap(positions, 3);
  const joined = indices.map((vertex) => welded[vertex]);
  return MeshoptSimplifier.simplify(joined, positions, 3, DENSE_TRIANGLES * 3, MAX_ERROR_RADII, [
    "ErrorAbsolute",
    "LockBorder",
  ])[0];
}

/** The buffers of `cast-rays.wgsl`, from trees by the index of their body. */
export function uploadTrees(
  scope: Scope,
  byBody: ReadonlyMap<number, MeshBVH>,
): Record<"trees" | "nodes" | "triangles", GPUBuffer> {
  const total = [...byBody.values()].reduce((sum, { geometry }) => sum + (geometry.index?.count ?? 0) / 3, 0);
  if (total > MAX_TRIANGLES)
    throw new RangeError(
      `Layout takes ${MAX_TRIANGLES} triangles in all, and these objects have ${total} even when simplified. Place fewer at a time.`,
    );
  const trees = new Uint32Array(2 * (Math.max(...byBody.keys()) + 1));
  const triangles = new Float32Array(total * TRIANGLE_FLOATS);
  const nodes = new Float32Array(2 * total * NODE_FLOATS);
  const words = new Uint32Array(nodes.buffer);
  let [nodeCount, firstTriangle] = [0, 0];
  for (const [body, tree] of byBody) {
    trees[2 * body] = nodeCount;
    // Branches that are still open, by depth: each one's link is the next node that is not below it.
    const open: number[] = [];
    const close = (depth: number): void => {
      for (const branch of open.splice(depth)) words[branch * NODE_FLOATS + 3] = nodeCount;
    };
    tree.traverse((depth, isLeaf, bounds, offset, count) => {
      close(depth);
      const at = nodeCount * NODE_FLOATS;
      for (let k = 0; k < 6; k++) nodes[at + k + (k < 3 ? 0 : 1)] = bounds[k];
      if (isLeaf) [words[at + 3], words[at + 7]] = [firstTriangle + offset, count];
      else open.push(nodeCount);
      nodeCount++;
    });
    close(0);
    trees[2 * body + 1] = nodeCount;
    const [positions, indices] = [tree.geometry.attributes.position.array, tree.geometry.index?.array ?? []];
    for (let i = 0; i < indices.length; i++) {
      const at = firstTriangle * TRIANGLE_FLOATS + i * 4;
      for (let k = 0; k < 3; k++)
        triangles[at + k] =
          positions[indices[i] * 3 + k] - (i % 3 ? positions[indices[i - (i % 3)] * 3 + k] : 0);
    }
    firstTriangle += indices.length / 3;
  }
  return {
    trees: scope.upload(trees),
    nodes: scope.upload(nodes.subarray(0, nodeCount * NODE_FLOATS)),
    triangles: scope.upload(triangles),
  };
}
