import { greatest, mean, range } from "d3-array";
import { type Box, boundsOf, boxCentre, boxSize } from "../../../geometry/box.ts";
import { type Camera, cameraPosition } from "../../../geometry/camera.ts";
import { squareFrame } from "../../../geometry/square-frame.ts";
import { fromAxes, fromRows, type Mat4, mat4, transformPoints, vec3 } from "../../../geometry/transform.ts";
import type { PointScaling } from "./view.ts";

// Both models make an object in "the cube": [-0.5, 0.5]³, with z up.

const ROTATION = {
  mean: [-0.06366085, 0.00843822, 0.00017085, 0.00071266, -0.00309167, 0.51660938],
  deviation: [0.6656972, 0.67870123, 0.30345011, 0.43945044, 0.39817974, 0.61762869],
};
const Y_UP_FROM_CUBE = fromAxes([1, 0, 0], [0, 0, -1], [0, 1, 0]);
const MIN_SIDE_METRES = 0.01;

/** SAM 3D's pose tokens as a similarity into the camera's OpenCV axes. */
export function cameraFromCube(tokens: ArrayLike<number>, { shift, scale }: PointScaling): Mat4 {
  const numbers = Array.from(tokens);
  const r = ROTATION.mean.map((centre, i) => numbers[i] * ROTATION.deviation[i] + centre);
  const first = vec3.normalize(r.slice(0, 3));
  const second = vec3.normalize(vec3.addScaled(r.slice(3), first, -vec3.dot(first, r.slice(3))));
  const size = scale * (mean(numbers.slice(9, 12), (logarithm) => Math.exp(logarithm)) ?? Number.NaN);
  const translation = vec3.addScaled(shift, numbers.slice(6, 9), scale);
  const rows = [first, second, vec3.cross(first, second)].map((row, i) => [
    ...vec3.scale(row, size),
    translation[i],
  ]);
  return mat4.multiply(mat4.scaling([-1, -1, 1]), fromRows([...rows, [0, 0, 0, 1]]));
}

/** For a model with no pose: the cube around the measured points, upright, with its front (-y) toward the anchor. */
export function guessWorldFromCube(points: Float32Array, anchor: Camera): Mat4 {
  const square = squareFrame(points);
  const toEye = vec3.subtract(cameraPosition(anchor), mat4.getTranslation(square));
  const turns = range(4).map((quarter) => mat4.rotateY(square, (quarter * Math.PI) / 2));
  const facing = greatest(turns, (turn) => vec3.dot(mat4.getAxis(turn, 2), toEye)) ?? square;
  const box = boundsOf(transformPoints(points, mat4.inverse(facing)));
  const side = Math.max(...boxSize(box), MIN_SIDE_METRES);
  return mat4.multiply(mat4.uniformScale(mat4.translate(facing, boxCentre(box)), side), Y_UP_FROM_CUBE);
}

/** The rigid frame with y along the cube's z, and its origin under the middle of a box in the cube. */
export function objectFrameOf(worldFromCube: Mat4, box: Box): Mat4 {
  const under = mat4.translate(worldFromCube, boxCentre(box).with(2, box.min[2]));
  const rigid = mat4.uniformScale(under, 1 / mat4.getScaling(worldFromCube)[0]);
  return mat4.multiply(rigid, mat4.transpose(Y_UP_FROM_CUBE));
}
