import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import gridWgsl from "#shaders/volume/grid.wgsl?raw";
import objectPixelsWgsl from "#shaders/volume/object-pixels.wgsl?raw";
import objectViewWgsl from "#shaders/volume/object-view.wgsl?raw";
import type { FrameStack } from "../frames/frame-stack.ts";
import type { Bindings } from "../gpu/gpu.ts";
import { Kernel, structPacker } from "../gpu/kernel.ts";
import type { Scope } from "../gpu/scope.ts";
import type { Sighting } from "./find-sightings.ts";
import { type Grid, gridUniform } from "./grid.ts";

const SOURCES = [frameWgsl, gridWgsl, objectViewWgsl, objectPixelsWgsl];
export const packViews = structPacker(SOURCES.join("\n"), "ObjectView");

/** An object's pixels in some of its views, and the grid that they fall in. */
export interface ObjectPixels extends Pick<Sighting, "id" | "views"> {
  stack: FrameStack;
  grid: Grid;
}

/** A kernel that starts from `object_pixel` in `shaders/volume/object-pixels.wgsl`. */
export function objectPixelKernel(label: string, source: string): Kernel {
  return new Kernel(label, [...SOURCES, source]);
}

export function dispatchObjectPixels(
  scope: Scope,
  kernel: Kernel,
  { stack, grid, id, views }: ObjectPixels,
  outputs: Bindings,
): void {
  const largest = [0, 1].map((axis) => Math.max(...views.map(({ size }) => size[axis])));
  const inputs = {
    ...stack.buffers,
    subject: { grid: gridUniform(grid), id },
    views: scope.upload(packViews(views)),
  };
  scope.gpu.dispatch(kernel, { ...inputs, ...outputs }, [...largest, views.length]);
}
