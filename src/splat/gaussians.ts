import { type Mat4, type Quat, quat, type Vec3, vec3 } from "../geometry/transform.ts";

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

/** Packed Gaussians, turned and moved, made one at a time as they are asked for. */
export function movedGaussians(packed: Float32Array, rigid: Mat4): Pick<Gaussian[], "length" | "at"> {
  const turn = quat.fromMat(rigid);
  return {
    length: packed.length / GAUSSIAN_FLOATS,
    at(i) {
      const values = Array.from(packed.subarray(i * GAUSSIAN_FLOATS, (i + 1) * GAUSSIAN_FLOATS));
      return {
        mean: vec3.transformMat4(values, rigid),
        opacity: values[3],
        rotation: quat.multiply(turn, values.slice(4, 8)),
        scale: values.slice(8, 11),
        color: values.slice(12, 15),
      };
    },
  };
}
