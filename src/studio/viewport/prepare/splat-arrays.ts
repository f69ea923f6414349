import { range } from "d3-array";
import type { OwnGaussians } from "../../../flow/pack.ts";
import { placedGaussians } from "../../../flow/placed-gaussians.ts";
import { type Box, boundsOf } from "../../../geometry/box.ts";
import { mat4, quat, rigidSimilarity, type Vec3, vec3 } from "../../../geometry/transform.ts";
import { SH_DC } from "../../../io/harmonics.ts";
import type { SplatColumns } from "../../../io/splat-ply.ts";
import type { Gaussian } from "../../../splat/gaussians.ts";

/** A pack's own Gaussians, or a user's file and the point of it that is its object's origin. */
export type SplatSource = OwnGaussians | { columns: SplatColumns; origin: Vec3 };

/** Gaussians in their object's frame, laid out as three.js's `GaussianSplat` takes them. */
export interface SplatArrays {
  centres: Float32Array;
  /** The upper triangle, row by row, times `WIDENING`. */
  covariances: Float32Array;
  /** sRGB and opacity. */
  colors: Uint8ClampedArray;
  /** For each degree from 1: a byte a channel of each coefficient, in whole words a Gaussian. */
  harmonics: Uint32Array[];
  bounds: Box;
}

/**
 * three.js cuts a Gaussian off at two deviations, which leaves holes between them. So it is given each variance
 * times this, which reaches three, and the material narrows the fall-off again.
 */
export const WIDENING = (3 / 2) ** 2;

const TRIANGLE = [0, 1, 2].flatMap((row) => range(row, 3).map((column) => [row, column]));

export function splatArrays(source: SplatSource): SplatArrays {
  if ("packed" in source) return arraysOf(placedGaussians(source, rigidSimilarity(mat4.identity())));
  const { columns, origin } = source;
  const length = columns.get("x")?.length ?? 0;
  const valuesOf = (names: string[], missing: number): ((row: number) => number[]) => {
    const found = names.map((name) => columns.get(name));
    return (row) => found.map((column) => column?.[row] ?? missing);
  };
  const mean = valuesOf(["x", "y", "z"], 0);
  const rotation = valuesOf(["rot_1", "rot_2", "rot_3", "rot_0"], 0);
  // Flat splats have no third size.
  const size = valuesOf(["scale_0", "scale_1", "scale_2"], -Infinity);
  const look = valuesOf(["opacity", "f_dc_0", "f_dc_1", "f_dc_2"], 0);
  const at = (row: number): Gaussian => {
    const [logit, ...dc] = look(row);
    return {
      mean: vec3.subtract(mean(row), origin),
      opacity: 1 / (1 + Math.exp(-logit)),
      rotation: quat.normalize(rotation(row)),
      scale: size(row).map(Math.exp),
      color: dc.map((value) => 0.5 + SH_DC * value),
    };
  };
  return { ...arraysOf({ length, at }), harmonics: harmonicsOf(columns, length) };
}

function arraysOf(gaussians: Pick<Gaussian[], "length" | "at">): SplatArrays {
  const { length } = gaussians;
  const centres = new Float32Array(length * 3);
  const covariances = new Float32Array(length * 6);
  const colors = new Uint8ClampedArray(length * 4);
  for (let i = 0; i < length; i++) {
    const { mean, opacity, rotation, scale, color } = gaussians.at(i) as Gaussian;
    const m = mat4.scale(mat4.fromQuat(rotation), scale);
    centres.set(mean, i * 3);
    for (const [k, [a, b]] of TRIANGLE.entries())
      covariances[i * 6 + k] = WIDENING * (m[a] * m[b] + m[4 + a] * m[4 + b] + m[8 + a] * m[8 + b]);
    for (let k = 0; k < 4; k++) colors[i * 4 + k] = 255 * (color[k] ?? opacity);
  }
  return { centres, covariances, colors, harmonics: [], bounds: boundsOf(centres) };
}

/** A PLY lists all of red's coefficients, then green's, then blue's. */
function harmonicsOf(columns: SplatColumns, count: number): Uint32Array[] {
  const perChannel = [...columns.keys()].filter((name) => name.startsWith("f_rest_")).length / 3;
  return range(1, Math.sqrt(perChannel + 1)).map((degree) => {
    const values = 3 * (2 * degree + 1);
    const stride = 4 * Math.ceil(values / 4);
    const bytes = new Uint8ClampedArray(count * stride);
    for (let k = 0; k < values; k++) {
      const column =
        columns.get(`f_rest_${(k % 3) * perChannel + degree ** 2 - 1 + Math.floor(k / 3)}`) ?? [];
      for (let i = 0; i < count; i++) bytes[i * stride + k] = 128 * (column[i] + 1);
    }
    return new Uint32Array(bytes.buffer);
  });
}
