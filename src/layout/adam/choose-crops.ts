import { greatest, median } from "d3-array";
import { type Camera, cameraPosition } from "../../geometry/camera.ts";
import { vec3 } from "../../geometry/transform.ts";
import type { ObjectView, Sighting } from "../../volume/find-sightings.ts";
import type { Body } from "./body.ts";
import { EVERY_OBJECT, MAX_CROP_SIDE } from "./kernels.ts";

/** Every `stride`th pixel of a rectangle of a frame. See `Crop` in `layout.wgsl`. */
export interface Crop {
  frame: number;
  corner: number[];
  size: number[];
  stride: number;
  /** The frame's camera, on the crop's pixel grid. */
  camera: Camera;
  object: number;
  radius: number;
  fatness: number;
}

export const VIEWS_PER_OBJECT = 12;
/** Finer crops cost more and show nothing new of the proxy. */
const PIXELS_PER_SPACING = 1.2;
/** Around the mask, as a share of its longer side: room to see what sticks out. */
const MARGIN = 0.2;
/** How far a proxy's outline lies outside its mesh's, in spacings. */
const FATNESS = 0.5;
/** A view must show this share of what the best one does. */
const MIN_SHARE = 0.2;
const SCENE_SIDE = 64;

/** Crops around an object's mask, in views that show much of it, each from the side least like those before. */
export function objectCrops(
  cameras: readonly Camera[],
  { views, points }: Sighting,
  body: Body,
  object: number,
): Crop[] {
  const middle = [0, 1, 2].map((axis) => median(points.filter((_, i) => i % 3 === axis)) ?? 0);
  const candidates = views.map((view) => {
    const camera = cameras[view.frame];
    const toCamera = vec3.subtract(cameraPosition(camera), middle);
    const pixelsPerMetre = camera.fx / Math.max(vec3.length(toCamera), body.radius);
    const area = (view.size[0] * view.size[1]) / pixelsPerMetre ** 2;
    return { view, pixelsPerMetre, area, direction: vec3.normalize(toCamera), novelty: 2 };
  });
  const enough = MIN_SHARE * Math.max(...candidates.map(({ area }) => area));
  const left = new Set(candidates.filter(({ area }) => area >= enough));
  const crops: Crop[] = [];
  while (crops.length < VIEWS_PER_OBJECT) {
    const next = greatest(left, ({ novelty, area }) => novelty * area);
    if (!next) break;
    left.delete(next);
    for (const other of left)
      other.novelty = Math.min(other.novelty, vec3.distance(other.direction, next.direction));
    const spacing = body.spacing * body.start.scale * next.pixelsPerMetre;
    const grid = cropGrid(cameras, next.view, spacing / PIXELS_PER_SPACING);
    // A mask may be a pixel off, however fine the proxy is.
    crops.push({ ...grid, object, radius: body.radius, fatness: (FATNESS * spacing + 1) / grid.stride });
  }
  return crops;
}

/** Whole frames, coarsely, for the composite term: some of those that the objects' crops come from. */
export function sceneCrops(cameras: readonly Camera[], own: readonly Crop[]): Crop[] {
  const frames = [...new Set(own.map(({ frame }) => frame))].sort((a, b) => a - b);
  const radius = median(own, (crop) => crop.radius) ?? 1;
  return frames
    .filter((_, i) => i % Math.ceil(frames.length / VIEWS_PER_OBJECT) === 0)
    .map((frame) => {
      const size = [cameras[frame].width, cameras[frame].height];
      const grid = cropGrid(cameras, { frame, corner: [0, 0], size }, Math.max(...size) / SCENE_SIDE);
      return { ...grid, object: EVERY_OBJECT, radius, fatness: 1 };
    });
}

/** The stride is whole, so that each pixel of the crop is exactly one of the frame, and no depth is blended. */
function cropGrid(
  cameras: readonly Camera[],
  view: ObjectView,
  wanted: number,
): Omit<Crop, "object" | "radius" | "fatness"> {
  const { width, height, fx, fy, cx, cy, worldFromCamera } = cameras[view.frame];
  const margin = Math.ceil(MARGIN * Math.max(...view.size));
  const corner = view.corner.map((start) => Math.max(0, start - margin));
  const extent = [width, height].map(
    (side, k) => Math.min(side, view.corner[k] + view.size[k] + margin) - corner[k],
  );
  const stride = Math.max(Math.round(wanted), Math.ceil(Math.max(...extent) / MAX_CROP_SIDE));
  const size = extent.map((side) => Math.ceil(side / stride));
  const centre = [cx, cy].map((value, k) => (value - corner[k] - 0.5) / stride + 0.5);
  const lens = {
    width: size[0],
    height: size[1],
    fx: fx / stride,
    fy: fy / stride,
    cx: centre[0],
    cy: centre[1],
  };
  return { frame: view.frame, corner, size, stride, camera: { ...lens, worldFromCamera } };
}
