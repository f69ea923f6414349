import { median } from "d3-array";
import type { RgbdImage } from "../../frames/rgbd.ts";
import type { Intrinsics } from "../../geometry/camera.ts";

export const THUMBNAIL_PIXELS = 96 * 72;
const POINTS = 160;
/** Roberts' sequence, which covers a square evenly however early it is stopped. */
const STEPS = [0.754_877_666, 0.569_840_291];

/** As much of a frame's depth as the checks need. */
export interface Thumbnail {
  lens: Intrinsics;
  depth: Float32Array;
  /** Some of its points, as x, y, z in the camera's frame. */
  points: Float32Array;
}

export function thumbnailOf({ camera, depth }: Pick<RgbdImage, "depth"> & { camera: Intrinsics }): Thumbnail {
  const stride = Math.max(1, Math.round(Math.sqrt(depth.length / THUMBNAIL_PIXELS)));
  const [width, height] = [camera.width, camera.height].map((side) => Math.ceil(side / stride));
  const [cx, cy] = [camera.cx, camera.cy].map((centre) => (centre - 0.5) / stride + 0.5);
  const lens = { width, height, fx: camera.fx / stride, fy: camera.fy / stride, cx, cy };
  const small = new Float32Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) small[y * width + x] = depth[(y * camera.width + x) * stride];
  }
  const points: number[] = [];
  for (let i = 0; i < 4 * POINTS && points.length < 3 * POINTS; i++) {
    const [x, y] = [width, height].map((side, axis) => Math.floor(((i * STEPS[axis]) % 1) * side));
    const z = small[y * width + x];
    if (z > 0) points.push(((x + 0.5 - cx) / lens.fx) * z, ((y + 0.5 - cy) / lens.fy) * z, z);
  }
  return { lens, depth: small, points: Float32Array.from(points) };
}

function depthsOf({ points }: Thumbnail): Float32Array {
  return points.filter((_, i) => i % 3 === 2);
}

export function typicalDepth(thumbnails: readonly Thumbnail[]): number | undefined {
  return median(thumbnails.flatMap((thumbnail) => [...depthsOf(thumbnail)]));
}

/** A frame of one depth throughout agrees with too many poses to vouch for any. */
export function hasRelief(thumbnail: Thumbnail): boolean {
  const depths = depthsOf(thumbnail);
  return Math.max(...depths) > 1.05 * Math.min(...depths);
}

export function withFocalTimes({ lens, depth }: Thumbnail, factor: number): Thumbnail {
  return thumbnailOf({ camera: { ...lens, fx: lens.fx * factor, fy: lens.fy * factor }, depth });
}

/** The same values, taken as distances from the camera; with a `power` of -1, the reverse. */
export function asRayLengths({ lens, depth }: Thumbnail, power: 1 | -1): Thumbnail {
  const { width, fx, fy, cx, cy } = lens;
  const slant = (i: number): number =>
    Math.hypot(((i % width) + 0.5 - cx) / fx, (Math.floor(i / width) + 0.5 - cy) / fy, 1);
  return thumbnailOf({ camera: lens, depth: depth.map((value, i) => value / slant(i) ** power) });
}
