/** A disc this many spacings wide nearly closes the gaps between randomly placed points. */
const RADIUS_IN_SPACINGS = 0.95;
/** A cell with fewer points holds strays or a rim, which must not swell. */
const MIN_POINTS = 5;

/** For each point, the radius at which it and its neighbours within a cell of side `cell` read as a surface. */
export function pointRadii(positions: Float32Array, cell: number): Float32Array {
  const keys = Array.from({ length: positions.length / 3 }, (_, i) =>
    [0, 1, 2].reduce((key, k) => key * 2 ** 16 + Math.round(positions[i * 3 + k] / cell), 0),
  );
  const counts = new Map<number, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return Float32Array.from(
    keys,
    (key) => (RADIUS_IN_SPACINGS * cell) / Math.sqrt(Math.max(counts.get(key) ?? 0, MIN_POINTS)),
  );
}
