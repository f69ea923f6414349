import { mean } from "d3-array";
import { type Box, boundsOf } from "../../geometry/box.ts";
import type { Random } from "../../geometry/random.ts";
import {
  type Similarity,
  similarityMatrix,
  transformPoints,
  type Vec3,
  vec3,
} from "../../geometry/transform.ts";
import { packGaussians } from "../../splat/gaussians.ts";
import { surfaceGaussians } from "../../splat/surface-gaussians.ts";
import { aboutPoint, type HeldObject } from "../placement.ts";
import { PROXY_SIZE } from "./kernels.ts";

/** An object as the optimiser sees it: a Gaussian proxy about its centre. See `Body` in `layout.wgsl`. */
export interface Body {
  id: number;
  isHeld: boolean;
  proxy: Float32Array;
  /** c in Eq. 12. */
  centre: Vec3;
  start: Similarity;
  /** The start, shifted so that its box holds the measured points. */
  shiftedStart: Similarity;
  low: Vec3;
  high: Vec3;
  spacing: number;
  radius: number;
}

/** Undefined for a mesh with no area. Without its `measured` points it is held. */
export function makeBody(
  { id, mesh, sceneFromObject }: HeldObject,
  measured: Float32Array | undefined,
  random: Random,
): Body | undefined {
  const { gaussians, spacing } = surfaceGaussians(mesh, PROXY_SIZE, random);
  if (spacing === 0) return undefined;

  const centre = [0, 1, 2].map((axis) => mean(gaussians, (gaussian) => gaussian.mean[axis]) ?? 0);
  for (const gaussian of gaussians) gaussian.mean = vec3.subtract(gaussian.mean, centre);
  const means = Float32Array.from(gaussians.flatMap((gaussian) => gaussian.mean));
  const { min, max } = boundsOf(means);
  const start = aboutPoint(sceneFromObject, centre);
  const placed = transformPoints(means, similarityMatrix(start));
  const offset = measured ? shiftToCover(boundsOf(placed), boundsOf(measured)) : [0, 0, 0];
  return {
    id,
    isHeld: !measured,
    proxy: packGaussians(gaussians),
    centre,
    start,
    shiftedStart: { ...start, translation: vec3.add(start.translation, offset) },
    low: min,
    high: max,
    spacing,
    radius:
      sceneFromObject.scale * Math.sqrt(mean(gaussians, (gaussian) => vec3.lengthSq(gaussian.mean)) ?? 0),
  };
}

/** The least shift that does it, since the frames may show only one end of an object. A box too small is centred. */
function shiftToCover(box: Box, seen: Box): Vec3 {
  return [0, 1, 2].map((axis) => {
    const [least, most] = [seen.max[axis] - box.max[axis], seen.min[axis] - box.min[axis]];
    return least > most ? (least + most) / 2 : Math.min(Math.max(0, least), most);
  });
}
