import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import indexWgsl from "#shaders/gpu/index.wgsl?raw";
import paintWgsl from "#shaders/surface/paint-measured.wgsl?raw";
import type { GeneratedShape } from "../flow/pack.ts";
import type { Subject } from "../flow/subject.ts";
import { vertexNormals } from "../geometry/vertex-normals.ts";
import { Kernel } from "../gpu/kernel.ts";
import { marchingCubes } from "../volume/marching-cubes.ts";
import { dropScraps } from "./drop-scraps.ts";
import { bandWidth, fuseDepth } from "./fuse-depth.ts";
import { paintGenerated } from "./generated-surface.ts";
import { type Measurements, measureNoise } from "./measurements.ts";
import { type ObjectMesh, readMesh } from "./object-mesh.ts";
import { simplify } from "./simplify.ts";

const paint = new Kernel("surface/paint-measured", [indexWgsl, frameWgsl, paintWgsl]);

/** One closed mesh in the world: measured where a frame saw the object, and generated where none did. */
export function measuredSurface(
  subject: Subject,
  shape: GeneratedShape,
  measurements: Measurements,
): Promise<ObjectMesh> {
  const { gpu } = subject.stack;
  return gpu.scoped(async (scope) => {
    const noise = await measureNoise(subject.stack, measurements, subject);
    const { grid, distances } = fuseDepth(scope, subject, shape, measurements, noise);
    const mesh = await marchingCubes(scope, grid, distances);
    paintGenerated(gpu, mesh, shape.field);
    const normals = scope.upload(vertexNormals(await readMesh(gpu, mesh)));
    const params = { id: subject.id, count: mesh.vertexCount, band: bandWidth(grid, noise) };
    gpu.dispatch(paint, { ...measurements, vertices: mesh.vertices, normals, params }, mesh.vertexCount);
    return simplify(dropScraps(await readMesh(gpu, mesh)));
  });
}
