import { type Vec3, vec3 } from "./transform.ts";

/** An axis-aligned box. */
export interface Box {
  min: Vec3;
  max: Vec3;
}

/** The box around packed x, y, z triples. */
export function boundsOf(points: ArrayLike<number>): Box {
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  for (let i = 0; i < points.length; i++) {
    min[i % 3] = Math.min(min[i % 3], points[i]);
    max[i % 3] = Math.max(max[i % 3], points[i]);
  }
  return { min, max };
}

export function boxSize({ min, max }: Box): Vec3 {
  return vec3.subtract(max, min);
}

export function boxCentre({ min, max }: Box): Vec3 {
  return vec3.midpoint(min, max);
}

export function boxUnion(a: Box, b: Box): Box {
  return { min: vec3.min(a.min, b.min), max: vec3.max(a.max, b.max) };
}

/** The eight corners, as packed triples. */
export function boxCorners({ min, max }: Box): Float32Array {
  return Float32Array.from({ length: 24 }, (_, i) => ((Math.floor(i / 3) >> (i % 3)) & 1 ? max : min)[i % 3]);
}

export function padded({ min, max }: Box, margin: number): Box {
  return { min: min.map((value) => value - margin), max: max.map((value) => value + margin) };
}

/** The cube that reaches `radius` from a point. */
export function boxAround(point: Vec3, radius: number): Box {
  return padded({ min: point, max: point }, radius);
}
