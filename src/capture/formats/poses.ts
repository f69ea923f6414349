import { type Mat4, mat4 } from "../../geometry/transform.ts";

/** From 16 numbers row by row, or from the first 12. */
export function fromRowMajor(numbers: readonly number[]): Mat4 {
  return mat4.transpose([...numbers, 0, 0, 0, 1].slice(0, 16));
}

/** Turns a camera in OpenGL axes (y up, z backward) into OpenCV axes, and back. */
export function flipCameraAxes(worldFromCamera: Mat4): Mat4 {
  return worldFromCamera.map((value, i) => (i >= 4 && i < 12 ? 0 - value : value));
}
