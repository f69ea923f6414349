import vertexWgsl from "#shaders/geometry/vertex.wgsl?raw";
import indexWgsl from "#shaders/gpu/index.wgsl?raw";
import denoiseWgsl from "#shaders/surface/denoise.wgsl?raw";
import type { Mesh } from "../geometry/mesh.ts";
import { packVertices, unpackVertices } from "../geometry/pack-vertices.ts";
import type { Gpu } from "../gpu/gpu.ts";
import { Kernel } from "../gpu/kernel.ts";

const [AVERAGING_PASSES, FITTING_PASSES] = [8, 10];

const [measure, average, fit] = ["measure", "average", "fit"].map(
  (entry) => new Kernel(`surface/denoise ${entry}`, [indexWgsl, vertexWgsl, denoiseWgsl], entry),
);

/** Flattens noise and ripples out of a dense mesh, and keeps its edges and its thin parts. */
export function denoise<T extends Mesh>(gpu: Gpu, mesh: T): Promise<T> {
  return gpu.scoped(async (scope) => {
    const params = { triangles: mesh.indices.length / 3, vertices: mesh.positions.length / 3 };
    const { starts, around } = trianglesAroundVertices(mesh.indices, params.vertices);
    const fixed = {
      params,
      indices: scope.upload(mesh.indices),
      starts: scope.upload(starts),
      around: scope.upload(around),
    };
    const points = [scope.upload(packVertices(mesh)), scope.buffer(params.vertices * 16)];
    const normals = [0, 1].map(() => scope.buffer(params.triangles * 16));
    const pass = (kernel: Kernel, threads: number, written: GPUBuffer[]): void => {
      gpu.dispatch(
        kernel,
        { ...fixed, points: points[0], nextPoints: points[1], normals: normals[0], nextNormals: normals[1] },
        threads,
      );
      written.reverse();
    };
    pass(measure, params.triangles, normals);
    for (let i = 0; i < AVERAGING_PASSES; i++) pass(average, params.triangles, normals);
    for (let i = 0; i < FITTING_PASSES; i++) pass(fit, params.vertices, points);
    return { ...mesh, positions: unpackVertices(await gpu.read(points[0], params.vertices * 16)).positions };
  });
}

function trianglesAroundVertices(
  indices: Uint32Array,
  vertices: number,
): { starts: Uint32Array; around: Uint32Array } {
  const starts = new Uint32Array(vertices + 1);
  for (let i = 0; i < indices.length; i++) starts[indices[i]]++;
  for (let vertex = 1; vertex <= vertices; vertex++) starts[vertex] += starts[vertex - 1];
  const around = new Uint32Array(indices.length);
  for (let i = 0; i < indices.length; i++) around[--starts[indices[i]]] = i / 3;
  return { starts, around };
}
