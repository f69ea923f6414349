import advanceWgsl from "#shaders/flow/advance.wgsl?raw";
import fuseWgsl from "#shaders/flow/fuse.wgsl?raw";
import indexWgsl from "#shaders/gpu/index.wgsl?raw";
import type { Gpu } from "../gpu/gpu.ts";
import { Kernel } from "../gpu/kernel.ts";
import { occupancyWords } from "../volume/occupancy.ts";
import { RULES } from "./fusion-rules.ts";
import type { Observed } from "./observed.ts";
import type { TensorLayout } from "./pack.ts";

export interface Fusion {
  layout: Required<TensorLayout>;
  /** The views that vote, as places among those of `observed`. */
  views: readonly number[];
  t: number;
  /** View after view. */
  velocities: GPUBuffer;
  observed: Observed;
  /** Gets the fused velocity. */
  fused: GPUBuffer;
  /** Gets a float for each of `velocities`, from 0 where it was rejected to 1 where no view weighed more. */
  votes: GPUBuffer;
  /** A word a view, to which its votes are added in units of `KEPT_UNIT`. */
  kept: GPUBuffer;
}

/** As in `fuse.wgsl`. */
export const KEPT_UNIT = 255;

const advanceKernel = new Kernel("flow/advance", [indexWgsl, advanceWgsl]);
const fuseKernels = new Map<string, Kernel>();

/** A rule's kernel. A mistake in its WGSL is refused here, by its line, and does not spoil the device. */
export async function fuseKernel({ device }: Gpu, name: string): Promise<Kernel> {
  const known = fuseKernels.get(name);
  if (known) return known;
  // The rule comes first, so that the compiler's line numbers are its own.
  const kernel = new Kernel("flow/fuse", [RULES.get(name).wgsl, indexWgsl, fuseWgsl]);
  device.pushErrorScope("validation");
  device.createShaderModule({ label: name, code: kernel.code });
  const error = await device.popErrorScope();
  if (error) throw new RangeError(`The fusion rule "${name}" does not compile. ${error.message}`);
  fuseKernels.set(name, kernel);
  return kernel;
}

/** Fuses the views' velocities for one tensor (Eq. 4, 8-11). */
export function fuse(gpu: Gpu, kernel: Kernel, { layout, views, t, observed, ...buffers }: Fusion): void {
  const { rows, channels, cells } = layout;
  const firstWords = views.map((view) => view * occupancyWords(observed.grid));
  const params = { count: rows * channels, channels, views: views.length, t, firstWords };
  gpu.dispatch(kernel, { ...buffers, cells, observed: observed.bits, params }, rows);
}

/** An Euler step (Eq. 5). */
export function advance(
  gpu: Gpu,
  { rows, channels }: TensorLayout,
  state: GPUBuffer,
  velocity: GPUBuffer,
  dt: number,
): void {
  gpu.dispatch(advanceKernel, { state, velocity, params: { count: rows * channels, dt } }, rows * channels);
}
