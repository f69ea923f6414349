import { type Camera, cameraPosition, unproject } from "../../geometry/camera.ts";
import type { Vec3 } from "../../geometry/transform.ts";

/** A camera's outline out to `depth`, as line segments. */
export function frustum(camera: Camera, depth: number): Vec3[] {
  const { width, height } = camera;
  const corners = [0, 1, 2, 3].map((i) =>
    unproject(camera, i === 1 || i === 2 ? width : 0, i < 2 ? 0 : height, depth),
  );
  return corners.flatMap((corner, i) => [cameraPosition(camera), corner, corner, corners[(i + 1) % 4]]);
}
