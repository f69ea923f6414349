import occupancyWgsl from "#shaders/volume/occupancy.wgsl?raw";
import type { Scope } from "../gpu/scope.ts";
import { type Grid, voxelCount } from "./grid.ts";
import { dispatchObjectPixels, type ObjectPixels, objectPixelKernel } from "./object-pixels.ts";

const kernel = objectPixelKernel("volume/occupancy", occupancyWgsl);

export function occupancyWords(grid: Grid): number {
  return Math.ceil(voxelCount(grid) / 32);
}

/** vox(P) of Eq. 1-2, a bit a voxel: one set for each view, or their union. */
export function occupancy(scope: Scope, pixels: ObjectPixels, sets: "each view" | "union"): GPUBuffer {
  const words = occupancyWords(pixels.grid);
  const wordsPerView = sets === "union" ? 0 : words;
  const bits = scope.buffer(Math.max(words, wordsPerView * pixels.views.length) * 4);
  dispatchObjectPixels(scope, kernel, pixels, { bits, params: { wordsPerView } });
  return bits;
}
