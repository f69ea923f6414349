import { bisectLeft, cumsum } from "d3-array";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import clearWgsl from "#shaders/surface/clear-around.wgsl?raw";
import disagreementWgsl from "#shaders/surface/disagreement.wgsl?raw";
import weighWgsl from "#shaders/surface/weigh-pixels.wgsl?raw";
import type { FrameStack } from "../frames/frame-stack.ts";
import { Kernel } from "../gpu/kernel.ts";
import type { Scope } from "../gpu/scope.ts";
import type { Sighting } from "../volume/find-sightings.ts";

/** The frames' buffers, and each pixel's quality as `weigh-pixels.wgsl` gives it. */
export type Measurements = FrameStack["buffers"] & { qualities: GPUBuffer };

const [BINS, BIN_METRES] = [240, 0.00025];
/** The median size of the difference of two unit normal variables. */
const MEDIAN_DIFFERENCE = 0.954;
/** For an object that no two frames both measured. */
const TYPICAL_NOISE_METRES = 0.004;

const weigh = new Kernel("surface/weigh-pixels", [frameWgsl, weighWgsl]);
const disagreement = new Kernel("surface/disagreement", [frameWgsl, clearWgsl, disagreementWgsl]);

export function weighPixels(scope: Scope, stack: FrameStack): Measurements {
  const measurements = { ...stack.buffers, qualities: scope.buffer(stack.pixelCount * 4) };
  scope.gpu.dispatch(weigh, measurements, [...stack.maxSize, stack.cameras.length]);
  return measurements;
}

export interface Reliability {
  /** The depth's standard deviation in metres, from sensor noise and pose error together. */
  noise: number;
  /** How often a frame sees right past a point that another frame measured. */
  missRate: number;
}

/** From how an object's frames disagree. */
export function measureReliability(
  stack: FrameStack,
  measurements: Measurements,
  { id, points }: Pick<Sighting, "id" | "points">,
): Promise<Reliability> {
  return stack.gpu.scoped(async (scope) => {
    const histogram = scope.buffer((BINS + 1) * 4);
    const params = { id, points: points.length / 3, bins: BINS, binMetres: BIN_METRES };
    const bindings = { ...measurements, params, points: scope.upload(points), histogram };
    stack.gpu.dispatch(disagreement, bindings, [params.points, stack.cameras.length]);
    const running = cumsum(new Uint32Array(await stack.gpu.read(histogram)));
    const total = running[BINS - 1];
    if (total < 100) return { noise: TYPICAL_NOISE_METRES, missRate: 0 };
    const misses = running[BINS] - total;
    // As many agreeing points lie just behind the surface as the histogram holds in front.
    return {
      noise: ((bisectLeft(running, total / 2) + 0.5) * BIN_METRES) / MEDIAN_DIFFERENCE,
      missRate: misses / (misses + 2 * total),
    };
  });
}
