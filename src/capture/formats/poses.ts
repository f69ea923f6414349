import { type Mat4, mat4 } from "../../geometry/transform.ts";
import type { PoseConvention } from "../capture-options.ts";

/** From 16 numbers row by row, or from the first 12. */
export function fromRowMajor(numbers: readonly number[]): Mat4 {
  return mat4.transpose([...numbers, 0, 0, 0, 1].slice(0, 16));
}

/** Turns a camera in OpenGL axes (y up, z backward) into OpenCV axes, and back. */
export function flipCameraAxes(worldFromCamera: Mat4): Mat4 {
  return worldFromCamera.map((value, i) => (i >= 4 && i < 12 ? 0 - value : value));
}

/** The pose that the same written numbers give when they are read as `to`, not as `from`. */
export function rereadPose(worldFromCamera: Mat4, from: PoseConvention, to: PoseConvention): Mat4 {
  if (from === to) return worldFromCamera;
  const flip = (pose: Mat4, as: PoseConvention): Mat4 =>
    as.endsWith("opengl") ? flipCameraAxes(pose) : pose;
  const invert = (pose: Mat4, as: PoseConvention): Mat4 => (as.startsWith("w2c") ? mat4.inverse(pose) : pose);
  return flip(invert(invert(flip(worldFromCamera, from), from), to), to);
}
