import { transformMesh } from "../../geometry/mesh.ts";
import { type Mat4, mat4, vec3 } from "../../geometry/transform.ts";
import type { Capture, CaptureFrame } from "../capture.ts";

export function withPositionTimes(pose: Mat4, factor: number): Mat4 {
  return mat4.setTranslation(pose, vec3.mulScalar(mat4.getTranslation(pose), factor));
}

/** The capture with its world's lengths times `poseScale`, and its depths times `depthScale`. */
export function scaleCapture<T extends Capture>(capture: T, poseScale: number, depthScale: number): T {
  if (poseScale === 1 && depthScale === 1) return capture;
  const deepened = (depths: Float32Array): Float32Array =>
    depthScale === 1 ? depths : depths.map((depth) => depth * depthScale);
  const moved = (read?: () => Promise<Float32Array>): typeof read =>
    read && (async () => (await read()).map((value) => value * poseScale));
  const frames = capture.frames.map((frame): CaptureFrame => {
    const { load, stored, sparsePoints } = frame;
    const worldFromCamera = withPositionTimes(frame.worldFromCamera, poseScale);
    return {
      ...frame,
      worldFromCamera,
      load: (maxPixels) =>
        load(maxPixels).then((image) => ({
          ...image,
          camera: { ...image.camera, worldFromCamera },
          depth: deepened(image.depth),
        })),
      stored:
        stored &&
        (() =>
          stored().then(({ depth, ...rest }) => ({
            ...rest,
            depth: depth && { ...depth, values: deepened(depth.values) },
          }))),
      sparsePoints: moved(sparsePoints),
    };
  });
  const { truth } = capture;
  const scaling = mat4.uniformScaling(poseScale);
  return {
    ...capture,
    frames,
    sparsePoints: moved(capture.sparsePoints),
    // Rereading would lose the scale.
    reading: undefined,
    truth:
      truth &&
      (async () =>
        new Map(
          [...(await truth())].map(([id, meshes]) => [
            id,
            meshes.map((mesh) => transformMesh(mesh, scaling)),
          ]),
        )),
  };
}
