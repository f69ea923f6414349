import { type Box3, Vector3 } from "three/webgpu";

/** The density of the points is measured in cells of this share of the scene's diagonal. */
const CELL = 1 / 70;
/** Points dwindle to dust over this share of the diagonal outside the scene, so that far clutter stays quiet. */
const FADE = 0.45;
/** A disc of this many spacings nearly closes the gaps between randomly placed points. */
const RADIUS_IN_SPACINGS = 1.15;
/** A cell with fewer points holds strays or a rim, which must not swell. */
const MIN_POINTS = 7;

/** For each point, the radius at which it and its neighbours read as a surface. */
export function pointRadii(positions: Float32Array, bounds: Box3): Float32Array {
  const point = new Vector3();
  const diagonal = bounds.getSize(point).length();
  const cell = diagonal * CELL;
  const keys = Float64Array.from({ length: positions.length / 3 }, (_, i) => {
    const { x, y, z } = point
      .fromArray(positions, i * 3)
      .divideScalar(cell)
      .round();
    return (x * 2 ** 16 + y) * 2 ** 16 + z;
  });
  const counts = new Map<number, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return Float32Array.from(keys, (key, i) => {
    const spacing = cell / Math.sqrt(Math.max(counts.get(key) ?? 0, MIN_POINTS));
    const outside = bounds.distanceToPoint(point.fromArray(positions, i * 3)) / (diagonal * FADE);
    return RADIUS_IN_SPACINGS * spacing * Math.max(0, 1 - outside ** 2);
  });
}
