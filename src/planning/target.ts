import type { Vec3 } from "../geometry/transform.ts";

/** What a view gains, in the order of the WGSL `Target`'s four numbers. */
export type Gains = [pixels: number, area: number, structural: number, settled: number];

/** As in `shaders/planning/targets.wgsl`. */
export interface Target {
  position: Vec3;
  kind?: number;
  normal?: Vec3;
  range: number;
  gains: Gains;
  /** Names a plane or a gap, which draws the agent less each time that it has been looked at. */
  key?: string;
  /** For a gap, the id of its plane. */
  gapOf?: number;
}

export const PIXEL_RAY = 1;
export const TARGET_FLOATS = 12;

export function packTargets(targets: readonly Target[]): Float32Array {
  const packed = new Float32Array(targets.length * TARGET_FLOATS);
  const words = new Uint32Array(packed.buffer);
  targets.forEach(({ position, kind = 0, normal = [0, 0, 0], range, gains }, i) => {
    packed.set([...position, 0, ...normal, range, ...gains], i * TARGET_FLOATS);
    words[i * TARGET_FLOATS + 3] = kind;
  });
  return packed;
}

export function unpackTargets(packed: Float32Array): Target[] {
  return Array.from({ length: packed.length / TARGET_FLOATS }, (_, i) => {
    const values = Array.from(packed.subarray(i * TARGET_FLOATS, (i + 1) * TARGET_FLOATS));
    const kind = new Uint32Array(packed.buffer)[i * TARGET_FLOATS + 3];
    return {
      position: values.slice(0, 3),
      kind,
      normal: values.slice(4, 7),
      range: values[7],
      gains: values.slice(8) as Gains,
    };
  });
}
