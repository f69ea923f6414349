import { FrameStack } from "../frames/frame-stack.ts";
import { type Camera, lensWithFieldOfView, lookAt } from "../geometry/camera.ts";
import type { Vec3 } from "../geometry/transform.ts";
import { box } from "../procedural/parts.ts";
import { type LabelledMesh, renderMeshes } from "../raster/render-meshes.ts";
import { scope } from "./gpu.ts";

export const FLOOR = { mesh: box([12, 0.1, 12], [0, -0.1, 0], [150, 150, 150]), id: 0 };
export const FLOOR_PLANE = { normal: [0, 1, 0], offset: 0 };

export function cameraAt(eye: Vec3, target: Vec3, width = 96): Camera {
  return { ...lensWithFieldOfView(width, width * 0.75, 60), worldFromCamera: lookAt(eye, target) };
}

/** Cameras 1.6 m from the origin and above it, at the given angles from +Z. */
export function camerasAround(angles: number[], width?: number): Camera[] {
  return angles.map((angle) =>
    cameraAt([1.6 * Math.sin(angle), 1.1, 1.6 * Math.cos(angle)], [0, 0.25, 0], width),
  );
}

export function rendered(cameras: Camera[], meshes: LabelledMesh[]): FrameStack {
  const stack = new FrameStack(scope, cameras);
  renderMeshes(stack, meshes);
  return stack;
}
