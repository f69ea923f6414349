import type { Mesh } from "../geometry/mesh.ts";
import { unpackVertices } from "../geometry/pack-vertices.ts";
import type { Gpu } from "../gpu/gpu.ts";
import type { GpuMesh } from "../volume/marching-cubes.ts";

export interface ObjectMesh extends Mesh {
  /** A byte a vertex: 1 where depth was measured, 0 where the pack generated the surface. */
  measured: Uint8Array;
}

export async function readMesh(
  gpu: Gpu,
  { vertices, vertexCount, indices, indexCount }: GpuMesh,
): Promise<ObjectMesh> {
  const { positions, colors, flags } = unpackVertices(await gpu.read(vertices, vertexCount * 16));
  return {
    positions,
    colors,
    measured: flags,
    indices: new Uint32Array(await gpu.read(indices, indexCount * 4)),
  };
}

/** The mesh with other triangles, and only the vertices that they use. */
export function withTriangles(mesh: ObjectMesh, indices: Uint32Array): ObjectMesh {
  const renumbered = new Int32Array(mesh.measured.length).fill(-1);
  const used: number[] = [];
  for (const vertex of indices) if (renumbered[vertex] < 0) renumbered[vertex] = used.push(vertex) - 1;
  return withVertices(
    mesh,
    used,
    indices.map((vertex) => renumbered[vertex]),
  );
}

/** A mesh whose vertex i is a copy of `mesh`'s vertex `used[i]`. */
export function withVertices(mesh: ObjectMesh, used: readonly number[], indices: Uint32Array): ObjectMesh {
  const source = (i: number): number => used[Math.floor(i / 3)] * 3 + (i % 3);
  return {
    positions: new Float32Array(used.length * 3).map((_, i) => mesh.positions[source(i)]),
    colors: new Uint8Array(used.length * 3).map((_, i) => mesh.colors[source(i)]),
    measured: Uint8Array.from(used, (vertex) => mesh.measured[vertex]),
    indices,
  };
}
