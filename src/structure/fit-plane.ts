import { median } from "d3-array";
import { EigenvalueDecomposition } from "ml-matrix";
import { distanceToPlane, type Plane } from "../geometry/plane.ts";
import { type Vec3, vec3 } from "../geometry/transform.ts";
import type { Surfel } from "./sample-surfels.ts";

/** Tukey's cut-off of 4.685 standard deviations, in median absolute residuals. */
const CUT_OFF = 4.685 * 1.4826;

/** Refits `guess` by weighted least squares, so that a rug or a skirting board does not pull it. */
export function fitPlane(surfels: readonly Surfel[], guess: Plane, rounds: number): Plane {
  let plane = guess;
  for (let round = 0; round < rounds; round++) {
    const residuals = surfels.map(
      ({ position, tolerance }) => Math.abs(distanceToPlane(plane, position)) / tolerance,
    );
    const cutOff = CUT_OFF * Math.max(median(residuals) ?? 0, 0.005);
    const weights = surfels.map(
      ({ tolerance }, i) => (Math.max(0, 1 - (residuals[i] / cutOff) ** 2) / tolerance) ** 2,
    );
    const centre = [0, 0, 0];
    let total = 0;
    surfels.forEach(({ position }, i) => {
      total += weights[i];
      vec3.addScaled(centre, position, weights[i], centre);
    });
    vec3.divScalar(centre, total, centre);
    const offsets = surfels.map(({ position }) => vec3.subtract(position, centre));
    const normal = leastDirection(offsets, weights, guess.normal);
    plane = { normal, offset: -vec3.dot(normal, centre) };
  }
  return plane;
}

/** The unit vector d on `side`'s side with the least sum of weight * (vector . d)^2. */
export function leastDirection(vectors: readonly Vec3[], weights: readonly number[], side: Vec3): Vec3 {
  const scatter = [0, 1, 2].map(() => [0, 0, 0]);
  vectors.forEach((vector, i) => {
    for (let row = 0; row < 3; row++)
      vec3.addScaled(scatter[row], vector, weights[i] * vector[row], scatter[row]);
  });
  return leastAxis(scatter, side);
}

/** A scatter matrix's least singular vector, on `side`'s side. */
export function leastAxis(scatter: number[][], side: Vec3): Vec3 {
  const least = new EigenvalueDecomposition(scatter, { assumeSymmetric: true }).eigenvectorMatrix.getColumn(
    0,
  );
  return vec3.dot(least, side) < 0 ? vec3.negate(least) : least;
}
