import { type Camera, lensWithFieldOfView, unproject } from "../../geometry/camera.ts";
import { Random } from "../../geometry/random.ts";
import { mat4 } from "../../geometry/transform.ts";
import { type Gaussian, packGaussians } from "../../splat/gaussians.ts";

export const CLOUD_CAMERA: Camera = {
  ...lensWithFieldOfView(640, 480, 60),
  worldFromCamera: mat4.identity(),
};

/** Each draws the size of one of `count` Gaussians: a standard deviation in pixels. */
export const CLOUD_SIZES = {
  /** Smaller as they get more, so that nearly all of them show. */
  fine: (count: number): number => 370 / Math.sqrt(count),
  /** Mostly small, with a few very large, so that most of a large cloud is hidden. */
  mixed: (_: number, random: Random): number => 2 * Math.exp(0.8 * random.normal()),
};

/** Packed Gaussians of any shape, opacity and colour, which fill the view of `CLOUD_CAMERA`. */
export function splatCloud(count: number, size: (count: number, random: Random) => number): Float32Array {
  const random = new Random(count);
  const draw = (length: number, low: number, high: number): number[] =>
    Array.from({ length }, () => random.between(low, high));
  const { width, height, fx } = CLOUD_CAMERA;
  const gaussian = (): Gaussian => {
    const depth = random.between(2, 6);
    const metres = (size(count, random) * depth) / fx;
    return {
      mean: unproject(CLOUD_CAMERA, random.between(0, width), random.between(0, height), depth),
      opacity: random.between(0.1, 0.95),
      rotation: draw(4, -1, 1),
      scale: draw(3, 0.4 * metres, 1.6 * metres),
      color: draw(3, 0.02, 0.98),
    };
  };
  return packGaussians(Array.from({ length: count }, gaussian));
}
