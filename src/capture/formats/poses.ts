import { type Mat4, mat4, type Quat, quat, type Vec3 } from "../../geometry/transform.ts";
import type { PoseConvention } from "../capture-options.ts";
import type { FileTree } from "../file-tree.ts";
import { readNumbers } from "../read-text.ts";

/** From 16 numbers row by row, or from the first 12. */
export function fromRowMajor(numbers: readonly number[]): Mat4 {
  return mat4.transpose([...numbers, 0, 0, 0, 1].slice(0, 16));
}

/** From x, y, z, w. Rounding leaves a quaternion a little off unit length; one that is far off marks a lost pose. */
export function fromQuaternion(rotation: Quat, translation: Vec3): Mat4 {
  const unit =
    Math.abs(quat.length(rotation) - 1) < 0.1 ? quat.normalize(rotation) : Array(4).fill(Number.NaN);
  return mat4.setTranslation(mat4.fromQuat(unit), translation);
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

/** A matrix that has a file to itself. Without the file, the pose is lost. */
export async function readPoseFile(
  files: FileTree,
  poseSource: string,
): Promise<{ worldFromCamera: Mat4; poseSource: string }> {
  const path = files.find(".", poseSource);
  const numbers = path ? await readNumbers(files, path, [16]) : Array(16).fill(Number.NaN);
  return { worldFromCamera: fromRowMajor(numbers), poseSource: path ?? `${poseSource} (missing)` };
}
