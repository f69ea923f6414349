import { greatest, range, sum } from "d3-array";
import { boundsOf, boxCentre, boxSize } from "./box.ts";
import { type Mat4, mat4, transformPoints, vec3 } from "./transform.ts";

const BINS = 96;

/** An upright frame at the middle of the points, square to the faces among them. */
export function squareFrame(points: Float32Array): Mat4 {
  const centre = boxCentre(boundsOf(points));
  const around = transformPoints(points, mat4.translation(vec3.negate(centre)));
  return mat4.rotateY(mat4.translation(centre), squarestTurn(around));
}

/**
 * The turn about the vertical that piles the points up most along both level axes. The smallest
 * footprint would not do: around two faces of a box it is as small on the diagonal.
 */
function squarestTurn(points: Float32Array): number {
  const [width, , depth] = boxSize(boundsOf(points));
  const perMetre = (BINS - 1) / Math.max(Math.hypot(width, depth), 1e-3);
  const piling = (angle: number): number => {
    const [x, z] = [Math.cos(angle) * perMetre, -Math.sin(angle) * perMetre];
    const counts = new Uint32Array(BINS + 1);
    for (let i = 0; i < points.length; i += 3)
      counts[Math.floor(points[i] * x + points[i + 2] * z + BINS / 2)]++;
    // Pairs of bins, so that a face on the line between two is not marked down.
    return Math.log(sum(range(BINS), (bin) => (counts[bin] + counts[bin + 1]) ** 2));
  };
  const best = (angles: number[]): number =>
    greatest(angles, (angle) => piling(angle) + piling(angle + Math.PI / 2)) ?? 0;
  const step = Math.PI / 60;
  const rough = best(range(30).map((i) => i * step));
  return best(range(-6, 7).map((i) => rough + (i * step) / 8));
}
