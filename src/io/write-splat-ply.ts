import { range } from "d3-array";
import type { Quat, Vec3 } from "../geometry/transform.ts";
import { joinChunks } from "./chunks.ts";
import { SH_DC } from "./harmonics.ts";
import { plyChunks } from "./ply.ts";
import { harmonicCount, type SplatColumns } from "./splat-ply.ts";

export interface Splat {
  mean: Vec3;
  /** Standard deviations. */
  scale: Vec3;
  rotation: Quat;
  opacity: number;
  /** sRGB from 0 to 1. */
  color: Vec3;
}

type Splats = Pick<readonly Splat[], "length" | "at">;

const PROPERTIES = "x y z f_dc_0 f_dc_1 f_dc_2 opacity scale_0 scale_1 scale_2 rot_0 rot_1 rot_2 rot_3".split(
  " ",
);
/** The file holds logarithms and logits, which must be finite. */
const [MIN_SCALE, MAX_OPACITY] = [1e-5, 0.999];

/** The PLY of 3D Gaussian Splatting, with no view-dependent colour. */
export function writeSplatPly(splats: Splats): Uint8Array {
  return joinChunks(plyChunks([splatColumns(splats)]));
}

export function splatColumns(splats: Splats): SplatColumns {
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
  return new Map(PROPERTIES.map((name, k) => [name, columns[k]]));
}

/** The standard properties alone, with `perChannel` harmonics. Those that the splats lack are zero, or flat. */
export function standardColumns(columns: SplatColumns, perChannel: number): SplatColumns {
  const zeros = new Float32Array(columns.get("x")?.length ?? 0);
  const own = harmonicCount(columns);
  const standard = PROPERTIES.map((name) => {
    const column = columns.get(name) ?? (name === "scale_2" ? zeros.map(() => Math.log(MIN_SCALE)) : zeros);
    return [name, column] as const;
  });
  const harmonics = range(3 * perChannel).map((i) => {
    const [channel, k] = [Math.floor(i / perChannel), i % perChannel];
    return [`f_rest_${i}`, (k < own && columns.get(`f_rest_${channel * own + k}`)) || zeros] as const;
  });
  return new Map(standard.toSpliced(PROPERTIES.indexOf("opacity"), 0, ...harmonics));
}
