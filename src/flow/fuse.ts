import fuseWgsl from "#shaders/flow/fuse.wgsl?raw";
import indexWgsl from "#shaders/gpu/index.wgsl?raw";
import type { Gpu } from "../gpu/gpu.ts";
import { Kernel } from "../gpu/kernel.ts";
import { COMBINATIONS, type Combination } from "./fusion-rules.ts";
import type { TensorLayout } from "./pack.ts";

export interface FusedStep {
  layout: TensorLayout;
  state: GPUBuffer;
  /** View after view, the anchor first. */
  velocities: GPUBuffer;
  views: number;
  combination: Combination;
  /** A bit for each cell that the anchor saw. */
  observed: GPUBuffer;
  dt: number;
  /** A word a view, to which the count of its numbers that were averaged is added. */
  kept: GPUBuffer;
}

const kernel = new Kernel("flow/fuse", [indexWgsl, fuseWgsl]);

/** Fuses the views' velocities (Eq. 4, 8-11) and moves one tensor of the state by an Euler step. */
export function fuseAndStep(gpu: Gpu, { layout, views, combination, dt, ...buffers }: FusedStep): void {
  const { rows, channels, cells } = layout;
  const count = rows * channels;
  const fusion = cells
    ? { views, combination: COMBINATIONS.indexOf(combination) }
    : { views: 1, combination: 0 };
  gpu.dispatch(
    kernel,
    { ...buffers, cells: cells ?? buffers.observed, params: { count, channels, dt, ...fusion } },
    count,
  );
}
