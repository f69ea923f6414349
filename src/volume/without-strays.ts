import { quantileSorted } from "d3-array";

/** Cells across the diagonal of the box around most of the points. */
const CELLS_ACROSS = 20;
/** A detached cluster with less than this share of the points is the background seen through a sloppy mask. */
const MIN_CLUSTER_SHARE = 0.03;
const KEY_BASE = 1024;

/** Drops small clusters that lie apart from the rest. The result does not depend on the points' order. */
export function withoutStrays(points: Float32Array): Float32Array {
  const count = points.length / 3;
  if (count === 0) return new Float32Array();
  const axes = [0, 1, 2].map((axis) => points.filter((_, i) => i % 3 === axis).sort());
  const quantiles = (share: number): number[] =>
    axes.map((sorted) => quantileSorted(sorted as unknown as number[], share) as number);
  const [low, middle, high] = [0.02, 0.5, 0.98].map(quantiles);
  const cell = Math.max(Math.hypot(...high.map((value, axis) => value - low[axis])) / CELLS_ACROSS, 1e-3);

  const keys = Array.from({ length: count }, (_, point) =>
    middle.reduce((key, centre, axis) => {
      const offset = Math.floor((points[point * 3 + axis] - centre) / cell) + KEY_BASE / 2;
      return key * KEY_BASE + Math.min(Math.max(offset, 1), KEY_BASE - 2);
    }, 0),
  );
  const unvisited = new Map<number, number>();
  for (const key of keys) unvisited.set(key, (unvisited.get(key) ?? 0) + 1);

  const clusters: { cells: number[]; size: number }[] = [];
  for (const [start, size] of unvisited) {
    const cluster = { cells: [start], size };
    unvisited.delete(start);
    for (const key of cluster.cells) {
      for (const step of NEIGHBOUR_STEPS) {
        const held = unvisited.get(key + step);
        if (!held) continue;
        unvisited.delete(key + step);
        cluster.cells.push(key + step);
        cluster.size += held;
      }
    }
    clusters.push(cluster);
  }
  const least = Math.min(count * MIN_CLUSTER_SHARE, Math.max(...clusters.map(({ size }) => size)));
  const kept = new Set(clusters.filter(({ size }) => size >= least).flatMap(({ cells }) => cells));
  return points.filter((_, i) => kept.has(keys[Math.floor(i / 3)]));
}

const NEIGHBOUR_STEPS = [-1, 0, 1].flatMap((x) =>
  [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z) => (x * KEY_BASE + y) * KEY_BASE + z)),
);
