import type { Plane } from "./plane.ts";
import { fromAxes, type Mat4, mat4, type Vec3, vec3 } from "./transform.ts";

/** A pinhole. Pixel (i, j) has its centre at (i + 0.5, j + 0.5), so a centred lens has cx = width / 2. */
export interface Intrinsics {
  width: number;
  height: number;
  fx: number;
  fy: number;
  cx: number;
  cy: number;
}

export interface Camera extends Intrinsics {
  /** In metres and OpenCV axes: x right, y down, z forward. */
  worldFromCamera: Mat4;
}

/** The same lens on a pixel grid of another size. */
export function resized<T extends Intrinsics>(lens: T, width: number, height: number): T {
  const x = width / lens.width;
  const y = height / lens.height;
  return { ...lens, width, height, fx: lens.fx * x, cx: lens.cx * x, fy: lens.fy * y, cy: lens.cy * y };
}

/** A centred lens that sees `degrees` across. */
export function lensWithFieldOfView(width: number, height: number, degrees: number): Intrinsics {
  const focal = width / 2 / Math.tan((degrees * Math.PI) / 360);
  return { width, height, fx: focal, fy: focal, cx: width / 2, cy: height / 2 };
}

/** The pose of a level camera at `eye` that faces `target`. */
export function lookAt(eye: Vec3, target: Vec3, up: Vec3 = [0, 1, 0]): Mat4 {
  const forward = vec3.normalize(vec3.subtract(target, eye));
  const right = vec3.normalize(vec3.cross(forward, up));
  return fromAxes(right, vec3.cross(forward, right), forward, eye);
}

export function cameraPosition(camera: Camera): Vec3 {
  return mat4.getTranslation(camera.worldFromCamera);
}

/** The planes through the image's four borders, in the world, facing inward. */
export function frustumPlanes(camera: Camera): Plane[] {
  const { fx, fy, cx, cy, width, height, worldFromCamera } = camera;
  return [
    [fx, 0, cx],
    [-fx, 0, width - cx],
    [0, fy, cy],
    [0, -fy, height - cy],
  ].map((inward) => {
    const normal = vec3.normalize(vec3.transformMat4Upper3x3(inward, worldFromCamera));
    return { normal, offset: -vec3.dot(normal, cameraPosition(camera)) };
  });
}

/** False if the packed world points all lie beyond one border of the image. For one point, whether it is in the image. */
export function maySee(camera: Camera, points: Float32Array): boolean {
  return frustumPlanes(camera).every(({ normal: [x, y, z], offset }) =>
    points.some((_, i) => i % 3 === 0 && x * points[i] + y * points[i + 1] + z * points[i + 2] + offset >= 0),
  );
}

/** The world point at image position (u, v) and the given depth along the optical axis. */
export function unproject(camera: Camera, u: number, v: number, depth: number): Vec3 {
  const { fx, fy, cx, cy, worldFromCamera } = camera;
  return vec3.transformMat4([((u - cx) / fx) * depth, ((v - cy) / fy) * depth, depth], worldFromCamera);
}
