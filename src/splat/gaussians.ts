import type { Quat, Vec3 } from "../geometry/transform.ts";

/** As `Gaussian` in `shaders/splat/gaussian.wgsl`. */
export interface Gaussian {
  mean: Vec3;
  opacity: number;
  rotation: Quat;
  /** Standard deviations along the rotated axes. */
  scale: Vec3;
  color: Vec3;
}

export const GAUSSIAN_FLOATS = 16;
/** A `Pixel` is red, green, blue, opacity, depth, surface depth, and two of padding. */
export const PIXEL_FLOATS = 8;

/** Lays Gaussians out for the GPU. */
export function packGaussians(gaussians: readonly Gaussian[]): Float32Array {
  const packed = new Float32Array(gaussians.length * GAUSSIAN_FLOATS);
  gaussians.forEach(({ mean, opacity, rotation, scale, color }, i) => {
    packed.set([...mean, opacity, ...rotation, ...scale, 0, ...color], i * GAUSSIAN_FLOATS);
  });
  return packed;
}
