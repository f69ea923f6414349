import type { Quat, Vec3 } from "../geometry/transform.ts";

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
/** The constant spherical harmonic. */
const SH_DC = 0.28209479177387814;
/** The file holds logarithms and logits, which must be finite. */
const [MIN_SCALE, MAX_OPACITY] = [1e-5, 0.999];

/** The PLY of 3D Gaussian Splatting, with no view-dependent colour. */
export function writeSplatPly(splats: readonly Splat[]): Uint8Array {
  const lines = [
    "ply",
    "format binary_little_endian 1.0",
    `element vertex ${splats.length}`,
    ...PROPERTIES.map((name) => `property float ${name}`),
    "end_header\n",
  ];
  const header = new TextEncoder().encode(lines.join("\n"));
  const values = new Float32Array(splats.length * PROPERTIES.length);
  splats.forEach(({ mean, scale, rotation: [x, y, z, w], opacity, color }, i) => {
    const alpha = Math.min(Math.max(opacity, 1 - MAX_OPACITY), MAX_OPACITY);
    const logScale = scale.map((deviation) => Math.log(Math.max(deviation, MIN_SCALE)));
    values.set(
      [
        ...mean,
        ...color.map((value) => (value - 0.5) / SH_DC),
        Math.log(alpha / (1 - alpha)),
        ...logScale,
        w,
        x,
        y,
        z,
      ],
      i * PROPERTIES.length,
    );
  });
  const file = new Uint8Array(header.length + values.byteLength);
  file.set(header);
  file.set(new Uint8Array(values.buffer), header.length);
  return file;
}
