import picturesWgsl from "#shaders/flow/converted/pictures.wgsl?raw";
import { boundsOf } from "../../../geometry/box.ts";
import { Kernel } from "../../../gpu/kernel.ts";
import type { Scope } from "../../../gpu/scope.ts";
import { roundHalfEven } from "./prune-voxels.ts";
import { PICTURE } from "./sizes.ts";
import type { PointScaling, View } from "./view.ts";

const CROP_FACTOR = 1.2;

const resample = new Kernel("flow/pictures", [picturesWgsl]);

/** x0, y0, x1, y1 in the photo's pixels, without the ends. It may leave the photo. */
type Window = number[];

/** Four floats a pixel each: red, green, blue and mask; and x, y, z and whether the point is valid. */
export type Pictures = Record<string, GPUBuffer>;

/** SAM 3D's: `picture.crop`, `picture.full`, `points.crop` and `points.full`. The background is kept. */
export function sam3dPictures(scope: Scope, view: View, scaling: PointScaling): Pictures {
  const draw = drawing(scope, view, scaling, false);
  const crop = draw(cropOf(view, Math.trunc), true);
  const full = draw([0, 0, view.width * view.photo.scale, view.height * view.photo.scale], false);
  return {
    "picture.crop": crop.picture,
    "picture.full": full.picture,
    "points.crop": crop.pointMap,
    "points.full": full.pointMap,
  };
}

/** TRELLIS's: `picture.crop`, the object on black. */
export function trellisPictures(scope: Scope, view: View): Pictures {
  const draw = drawing(scope, view, { shift: [0, 0, 0], scale: 1 }, true);
  return { "picture.crop": draw(cropOf(view, roundHalfEven), false).picture };
}

export function cropOf({ mask, width, photo: { scale } }: View, round: (edge: number) => number): Window {
  const own = Int32Array.from(mask.keys()).filter((i) => mask[i]);
  const { min, max } = boundsOf(Array.from(own).flatMap((i) => [i % width, Math.floor(i / width), 0]));
  const [first, last] = [min.map((at) => at * scale), max.map((at) => (at + 1) * scale - 1)];
  // Upstream refuses a mask under two pixels across; here one such helper must not end the run.
  const half = Math.trunc(CROP_FACTOR * Math.max(last[0] - first[0], last[1] - first[1], 2)) >> 1;
  return [-half, half].flatMap((reach) =>
    [0, 1].map((axis) => round((first[axis] + last[axis]) / 2 + reach)),
  );
}

function drawing(
  scope: Scope,
  { width, height, mask, points, photo }: View,
  { shift, scale }: PointScaling,
  isCutOut: boolean,
): (window: Window, isPaddingInvalid: boolean) => { picture: GPUBuffer; pointMap: GPUBuffer } {
  // A shader cannot rely on NaN, so a fourth number holds two flags.
  const flagged = new Float32Array(mask.length * 4);
  for (let i = 0; i < mask.length; i++) {
    const isValid = !Number.isNaN(points[i * 3]);
    for (let axis = 0; isValid && axis < 3; axis++)
      flagged[i * 4 + axis] = (points[i * 3 + axis] - shift[axis]) / scale;
    flagged[i * 4 + 3] = Number(isValid) + 2 * mask[i];
  }
  const inputs = { points: scope.upload(flagged), colors: photo.buffer };

  return ([x0, y0, x1, y1], isPaddingInvalid) => {
    const side = Math.max(x1 - x0, y1 - y0);
    const params = {
      size: [width, height],
      photoScale: photo.scale,
      firstColor: photo.first,
      low: [x0, y0],
      high: [x1, y1],
      corner: [x0 - ((side - (x1 - x0)) >> 1), y0 - ((side - (y1 - y0)) >> 1)],
      side,
      step: side / PICTURE,
      isCutOut: Number(isCutOut),
      isPaddingValid: Number(!isPaddingInvalid),
    };
    const outputs = { picture: scope.buffer(PICTURE ** 2 * 16), pointMap: scope.buffer(PICTURE ** 2 * 16) };
    scope.gpu.dispatch(resample, { ...inputs, ...outputs, params }, [PICTURE, PICTURE]);
    return outputs;
  };
}
