import { range } from "d3-array";
import { mat4, quat, type Similarity, similarityMatrix, vec3 } from "../geometry/transform.ts";
import { GAUSSIAN_FLOATS, type Gaussian } from "../splat/gaussians.ts";
import type { OwnGaussians } from "./pack.ts";

/** A pack's Gaussians where their object stands. */
export function placedGaussians({ packed, objectFromOwn }: OwnGaussians, pose: Similarity): Gaussian[] {
  const sceneFromOwn = mat4.multiply(similarityMatrix(pose), objectFromOwn);
  const [size] = mat4.getScaling(sceneFromOwn);
  const turn = quat.fromMat(mat4.uniformScale(sceneFromOwn, 1 / size));
  return range(0, packed.length, GAUSSIAN_FLOATS).map((first) => {
    const field = (offset: number, length: number): number[] => [
      ...packed.subarray(first + offset, first + offset + length),
    ];
    return {
      mean: vec3.transformMat4(field(0, 3), sceneFromOwn),
      opacity: packed[first + 3],
      rotation: quat.multiply(turn, field(4, 4)),
      scale: vec3.scale(field(8, 3), size),
      color: field(12, 3),
    };
  });
}
