import type { Quat, Vec3 } from "../geometry/transform.ts";
import { SH_DC } from "./harmonics.ts";
import { writePlyVertices } from "./ply.ts";

export interface Splat {
  mean: Vec3;
  /** Standard deviations. */
  scale: Vec3;
  rotation: Quat;
  opacity: number;
  /** sRGB from 0 to 1. */
  color: Vec3;
}

const PROPERTIES = "x y z f_dc_0 f_dc_1 f_dc_2 opacity scale_0 scale_1 scale_2 rot_0 rot_1 rot_2 rot_3".split(
  " ",
);
/** The file holds logarithms and logits, which must be finite. */
const [MIN_SCALE, MAX_OPACITY] = [1e-5, 0.999];

/** The PLY of 3D Gaussian Splatting, with no view-dependent colour. */
export function writeSplatPly(splats: Pick<readonly Splat[], "length" | "at">): Uint8Array {
  const columns = PROPERTIES.map(() => new Float32Array(splats.length));
  for (let i = 0; i < splats.length; i++) {
    const { mean, scale, rotation, opacity, color } = splats.at(i) as Splat;
    const alpha = Math.min(Math.max(opacity, 1 - MAX_OPACITY), MAX_OPACITY);
    const row = [
      ...mean,
      ...color.map((value) => (value - 0.5) / SH_DC),
      Math.log(alpha / (1 - alpha)),
      ...scale.map((deviation) => Math.log(Math.max(deviation, MIN_SCALE))),
      rotation[3],
      ...rotation,
    ];
    for (const [k, column] of columns.entries()) column[i] = row[k];
  }
  return writePlyVertices(new Map(PROPERTIES.map((name, k) => [name, columns[k]])));
}
