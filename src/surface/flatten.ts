import flattenWgsl from "#shaders/surface/flatten.wgsl?raw";
import gridWgsl from "#shaders/volume/grid.wgsl?raw";
import { Kernel } from "../gpu/kernel.ts";
import type { Scope } from "../gpu/scope.ts";
import { voxelSize } from "../volume/grid.ts";
import type { Volume } from "./fuse-depth.ts";

const kernel = new Kernel("surface/flatten", [gridWgsl, flattenWgsl]);

/** Takes ripples out of distances, along the grid's axes. It overwrites them, and gives the buffer with the result. */
export function flatten(scope: Scope, { grid, ripple, band }: Volume, distances: GPUBuffer): GPUBuffer {
  let [before, after] = [distances, scope.buffer(distances.size)];
  for (const axis of [1, 0, 2]) {
    const params = { size: grid.size, axis, ripple: ripple / band, voxel: voxelSize(grid)[axis] / band };
    scope.gpu.dispatch(kernel, { before, after, params }, grid.size);
    [before, after] = [after, before];
  }
  return before;
}
