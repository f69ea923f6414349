import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import hashWgsl from "#shaders/gpu/hash.wgsl?raw";
import noiseWgsl from "#shaders/raster/sensor-noise.wgsl?raw";
import type { FrameStack } from "../frames/frame-stack.ts";
import { Kernel } from "../gpu/kernel.ts";

export interface SensorNoise {
  /** The depth's standard deviation at one metre, in metres. It grows with the square of the distance. */
  depthNoise: number;
  /** The share of surfaces that return no depth. */
  dropout: number;
  /** The standard deviation of the masks' edges, in pixels. */
  maskError: number;
  seed: number;
  /** Changes the noise and leaves the dropout, for a stack that is drawn again and again. */
  frameSeed?: number;
}

const kernel = new Kernel("raster/sensor-noise", [hashWgsl, frameWgsl, noiseWgsl]);

/** Makes rendered frames as faulty as a depth camera's. */
export function addSensorNoise(stack: FrameStack, params: SensorNoise): Promise<void> {
  return stack.rewritePixels(kernel, params);
}
