import vertexWgsl from "#shaders/geometry/vertex.wgsl?raw";
import indexWgsl from "#shaders/gpu/index.wgsl?raw";
import paintWgsl from "#shaders/surface/paint-generated.wgsl?raw";
import gridWgsl from "#shaders/volume/grid.wgsl?raw";
import type { Gpu } from "../gpu/gpu.ts";
import { Kernel } from "../gpu/kernel.ts";
import { gridUniform } from "../volume/grid.ts";
import { type GpuMesh, marchingCubes } from "../volume/marching-cubes.ts";
import type { ShapeField } from "../volume/shape-field.ts";
import { dropScraps } from "./drop-scraps.ts";
import { type ObjectMesh, readMesh } from "./object-mesh.ts";

const paint = new Kernel("surface/paint-generated", [indexWgsl, gridWgsl, vertexWgsl, paintWgsl]);

/** The pack's shape as a mesh in the world, with nothing measured. */
export function generatedSurface(gpu: Gpu, field: ShapeField): Promise<ObjectMesh> {
  return gpu.scoped(async (scope) => {
    const mesh = await marchingCubes(scope, field.grid, field.distances);
    paintGenerated(gpu, mesh, field);
    const whole = await readMesh(gpu, mesh);
    const body = dropScraps(whole);
    // A shape of many small pieces has no body to tell scraps from.
    return body.indices.length > 0 ? body : whole;
  });
}

export function paintGenerated(
  gpu: Gpu,
  { vertices, vertexCount }: Pick<GpuMesh, "vertices" | "vertexCount">,
  field: ShapeField,
): void {
  const params = { field: gridUniform(field.grid), count: vertexCount };
  gpu.dispatch(paint, { params, vertices, fieldColors: field.colors }, vertexCount);
}
