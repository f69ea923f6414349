import type { Camera } from "../../geometry/camera.ts";
import type { Crop } from "../../inspection/layout/close-ups.ts";
import type { Coverage } from "../../selection/coverage.ts";

const [ASPECT, MARGIN] = [4 / 3, 1.2];

/** The part of a frame around the object, always of one shape, and inside the frame. */
export function cropOf({ frames, rectangles }: Coverage, frame: number, camera: Camera): Crop {
  const [left, top, across, down] = rectangles.subarray(frames.indexOf(frame) * 4);
  const width = Math.min(MARGIN * Math.max(across, down * ASPECT), camera.width, camera.height * ASPECT);
  const height = width / ASPECT;
  const start = (centre: number, side: number, limit: number): number =>
    Math.min(Math.max(centre - side / 2, 0), limit - side);
  return {
    frame,
    rectangle: [
      start(left + across / 2, width, camera.width),
      start(top + down / 2, height, camera.height),
      width,
      height,
    ],
  };
}
