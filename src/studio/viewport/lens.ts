import { MathUtils, type PerspectiveCamera } from "three/webgpu";
import { type Camera, type Intrinsics, resized } from "../../geometry/camera.ts";
import { mat4 } from "../../geometry/transform.ts";
import type { Insets } from "./insets.ts";

export type Rect = Record<"left" | "top" | "width" | "height", number>;
type Size = Record<"width" | "height", number>;

/** Across the height of the clear area. */
const DEGREES = 35;

/** The part of a canvas that no panel covers. */
export function clearRect({ width, height }: Size, { left, top, right, bottom }: Insets): Rect {
  return { left, top, width: Math.max(width - left - right, 1), height: Math.max(height - top - bottom, 1) };
}

/** Where a picture is shown: whole, and as large as fits. */
export function photoRect(picture: Size, clear: Rect): Rect {
  const scale = Math.min(clear.width / picture.width, clear.height / picture.height);
  const [width, height] = [picture.width * scale, picture.height * scale];
  return {
    left: clear.left + (clear.width - width) / 2,
    top: clear.top + (clear.height - height) / 2,
    width,
    height,
  };
}

/** The canvas's lens that looks at the middle of the clear area. */
export function freeLens(canvas: Size, clear: Rect): Intrinsics {
  const focal = clear.height / 2 / Math.tan(MathUtils.degToRad(DEGREES / 2));
  const [cx, cy] = [clear.left + clear.width / 2, clear.top + clear.height / 2];
  return { width: canvas.width, height: canvas.height, fx: focal, fy: focal, cx, cy };
}

/** The canvas's lens that puts each of a photo's pixels where `photoRect` shows it. */
export function photoLens(photo: Intrinsics, canvas: Size, clear: Rect): Intrinsics {
  const { left, top, width, height } = photoRect(photo, clear);
  const { fx, fy, cx, cy } = resized(photo, width, height);
  return { width: canvas.width, height: canvas.height, fx, fy, cx: cx + left, cy: cy + top };
}

/** The camera's `fov` and `aspect` then describe the clear area, so that what the controls frame fits there. */
export function applyLens(camera: PerspectiveCamera, lens: Intrinsics, { width, height }: Size): void {
  camera.setViewOffset(width, height, width / 2 - lens.cx, height / 2 - lens.cy, lens.width, lens.height);
  camera.fov = MathUtils.radToDeg(2 * Math.atan(height / 2 / lens.fy));
  camera.aspect = width / lens.fx / (height / lens.fy);
  camera.updateProjectionMatrix();
}

/** three.js's cameras look down -z with y up, and the engine's down z with y down. */
export const flipAxes = (pose: readonly number[]): number[] => mat4.scale([...pose], [1, -1, -1]);

/** A three.js camera as the engine's, for a picture of this size. */
export function pinholeOf(camera: PerspectiveCamera, width: number, height: number): Camera {
  const projection = camera.projectionMatrix.elements;
  return {
    width,
    height,
    fx: (projection[0] * width) / 2,
    fy: (projection[5] * height) / 2,
    cx: ((1 - projection[8]) * width) / 2,
    cy: ((1 + projection[9]) * height) / 2,
    worldFromCamera: flipAxes(camera.matrixWorld.elements),
  };
}
