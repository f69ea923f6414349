import { range, sum } from "d3-array";
import { type Vec3, vec3 } from "../geometry/transform.ts";
import type { Hull } from "./hull.ts";

/** Of wood, in kg/m³. */
const DENSITY = 600;
/** Furniture is hollow or soft: it weighs about what boards of 8 mm over its surface would, in kg/m². */
const SURFACE_DENSITY = 5;
const LIGHTEST = 0.01;

export interface Solid {
  volume: number;
  centre: Vec3;
  /** The rows of the covariance of its points. Times the mass, it gives the inertia. */
  spread: number[][];
}

/** Solid wood, or a hollow box of it, whichever is lighter. */
export function likelyMass(volume: number, area: number): number {
  return Number(Math.max(Math.min(DENSITY * volume, SURFACE_DENSITY * area), LIGHTEST).toPrecision(3));
}

/** The parts as one body of even density, summed over a tetrahedron a face. */
export function solidOf(parts: readonly Hull[]): Solid {
  const origin = parts[0].points[0];
  const tetrahedra = parts.flatMap(({ points, faces }) =>
    faces.map((face) => {
      const corners = [0, ...face].map((corner) => vec3.subtract(points[corner], origin));
      const [a, b, c] = corners.slice(1).map((corner) => vec3.subtract(corner, corners[0]));
      const total = corners.reduce((total, corner) => vec3.add(total, corner));
      return { corners, total, volume: Math.abs(vec3.dot(a, vec3.cross(b, c))) / 6 };
    }),
  );
  const volume = sum(tetrahedra, ({ volume }) => volume);
  const mean = range(3).map((i) => sum(tetrahedra, (one) => one.volume * one.total[i]) / 4 / volume);
  const moment = (i: number, k: number): number =>
    sum(
      tetrahedra,
      ({ corners, total, volume }) => volume * (total[i] * total[k] + sum(corners, (p) => p[i] * p[k])),
    ) /
    20 /
    volume;
  const spread = range(3).map((i) => range(3).map((k) => moment(i, k) - mean[i] * mean[k]));
  return { volume, centre: vec3.add(origin, mean), spread };
}
