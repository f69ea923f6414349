import { triTable } from "three/addons/objects/MarchingCubes.js";
import vertexWgsl from "#shaders/geometry/vertex.wgsl?raw";
import gridWgsl from "#shaders/volume/grid.wgsl?raw";
import cubesWgsl from "#shaders/volume/marching-cubes.wgsl?raw";
import { Kernel } from "../gpu/kernel.ts";
import type { Scope } from "../gpu/scope.ts";
import { type Grid, gridUniform, voxelCount } from "./grid.ts";

/** A mesh on the GPU. Its vertices are laid out as `packVertices` does it, and start with no colour. */
export interface GpuMesh {
  vertices: GPUBuffer;
  vertexCount: number;
  indices: GPUBuffer;
  indexCount: number;
}

const [count, writeVertices, writeTriangles] = ["count", "write_vertices", "write_triangles"].map(
  (entry) => new Kernel(`volume/marching-cubes ${entry}`, [gridWgsl, vertexWgsl, cubesWgsl], entry),
);

/** The closed surface where `distances` cross zero, in the world. */
export async function marchingCubes(scope: Scope, grid: Grid, distances: GPUBuffer): Promise<GpuMesh> {
  const { gpu } = scope;
  const extent = grid.size.slice(0, 2);
  const columns = scope.buffer(extent[0] * extent[1] * 8);
  const shared = { params: { grid: gridUniform(grid) }, distances, columns, cases: scope.upload(CASES) };
  gpu.dispatch(count, shared, extent);
  // The totals are needed here to size the buffers, so the short prefix sum is done here too.
  const places = new Uint32Array(await gpu.read(columns));
  const totals = [0, 0];
  places.forEach((inColumn, i) => {
    places[i] = totals[i % 2];
    totals[i % 2] += inColumn;
  });
  gpu.write(columns, places);
  const [vertexCount, indexCount] = totals;
  const buffers = { vertices: scope.buffer(vertexCount * 16), indices: scope.buffer(indexCount * 4) };
  const bindings = { ...shared, ...buffers, edges: scope.buffer(voxelCount(grid) * 4) };
  gpu.dispatch(writeVertices, bindings, extent);
  gpu.dispatch(writeTriangles, bindings, extent);
  return { ...buffers, vertexCount, indexCount };
}

/** three's table numbers corners around each face. These give its corners and edges in our x, y, z bits. */
const CORNERS = [0, 1, 3, 2, 4, 5, 7, 6];
const EDGES = [
  [0, 0],
  [1, 1],
  [2, 0],
  [0, 1],
  [4, 0],
  [5, 1],
  [6, 0],
  [4, 1],
  [0, 2],
  [1, 2],
  [3, 2],
  [2, 2],
];

const CASES = Uint32Array.from(
  Array.from({ length: 256 }, (_, inside) => {
    const theirs = CORNERS.reduce((bits, corner, i) => bits | (((inside >> corner) & 1) << i), 0);
    const row = Array.from({ length: 15 }, (_, k) => Number(triTable[theirs * 16 + k]));
    // Reversed, so that the triangles face the air.
    const edges = row
      .filter((edge) => edge >= 0)
      .reverse()
      .map((edge) => EDGES[edge][0] * 4 + EDGES[edge][1]);
    return [edges.length, ...edges, ...Array<number>(15 - edges.length).fill(0)];
  }).flat(),
);
