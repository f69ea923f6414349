import { type Box, boxSize } from "../../../geometry/box.ts";
import { vec3 } from "../../../geometry/transform.ts";

/** The density of the points is measured in cells of this share of the scene's diagonal. */
const CELL = 1 / 70;
/** Points dwindle to dust over this share of the diagonal outside the scene, so that far clutter stays quiet. */
const FADE = 0.45;
/** A disc of this many spacings nearly closes the gaps between randomly placed points. */
const RADIUS_IN_SPACINGS = 1.15;
/** A cell with fewer points holds strays or a rim, which must not swell. */
const MIN_POINTS = 7;

/** For each point, the radius at which it and its neighbours read as a surface. */
export function pointRadii(positions: Float32Array, bounds: Box): Float32Array {
  const diagonal = vec3.length(boxSize(bounds));
  const cell = diagonal * CELL;
  const keys = Float64Array.from({ length: positions.length / 3 }, (_, i) =>
    positions.subarray(i * 3, i * 3 + 3).reduce((key, value) => key * 2 ** 16 + Math.round(value / cell), 0),
  );
  const counts = new Map<number, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  const beyond = (i: number, axis: number): number =>
    Math.max(bounds.min[axis] - positions[i * 3 + axis], positions[i * 3 + axis] - bounds.max[axis], 0);
  return Float32Array.from(keys, (key, i) => {
    const spacing = cell / Math.sqrt(Math.max(counts.get(key) ?? 0, MIN_POINTS));
    const outside = Math.hypot(beyond(i, 0), beyond(i, 1), beyond(i, 2)) / (diagonal * FADE);
    return RADIUS_IN_SPACINGS * spacing * Math.max(0, 1 - outside ** 2);
  });
}
