import { greatest, range } from "d3-array";
import type { Mesh } from "../geometry/mesh.ts";

/** Connected triangles that project along one axis without overlap. */
export interface Chart {
  triangles: number[];
  /** The two axes that are kept. */
  axes: [number, number];
}

/** The least cosine between a triangle and its chart's direction: more than this stretches texels twofold. */
const MIN_FACING = 0.5;
/** A triangle of few texels may lean much further, or noise would break a chart into crumbs. */
const [SMALL_TEXELS, MIN_SMALL_FACING] = [12, 0.05];
/** Overlap is tested at points this many texels apart. */
const PROBE_TEXELS = 3;

/**
 * Cuts a mesh into charts by growing from its largest triangles. Furniture is mostly square to its own
 * frame, so projecting along an axis serves, and takes milliseconds where a general unwrapper takes seconds.
 */
export function findCharts({ positions, indices }: Mesh, texel: number): Chart[] {
  const count = indices.length / 3;
  const at = (triangle: number, corner: number, axis: number): number =>
    positions[indices[triangle * 3 + corner] * 3 + axis] / texel;
  const edge = (triangle: number, corner: number, axis: number): number =>
    at(triangle, corner, axis % 3) - at(triangle, 0, axis % 3);
  const areaVectors = range(count).map((t) =>
    [0, 1, 2].map((k) => (edge(t, 1, k + 1) * edge(t, 2, k + 2) - edge(t, 1, k + 2) * edge(t, 2, k + 1)) / 2),
  );
  const areas = areaVectors.map((vector) => Math.hypot(...vector));
  const across = trianglesAcrossEdges(indices, positions.length / 3);
  const isTaken = new Uint8Array(count);
  const charts: Chart[] = [];

  for (const seed of range(count).sort((a, b) => areas[b] - areas[a])) {
    if (isTaken[seed]) continue;
    const axis = greatest([0, 1, 2], (k) => Math.abs(areaVectors[seed][k])) as number;
    const sign = Math.sign(areaVectors[seed][axis]);
    const chart: Chart = { triangles: [], axes: [(axis + 1) % 3, (axis + 2) % 3] };
    const covered = new Set<number>();
    const join = (triangle: number): void => {
      const probes = probesUnder(
        [0, 1, 2].map((corner) => chart.axes.map((k) => at(triangle, corner, k) / PROBE_TEXELS)),
      );
      if (probes.some((probe) => covered.has(probe))) return;
      for (const probe of probes) covered.add(probe);
      isTaken[triangle] = 1;
      chart.triangles.push(triangle);
    };
    join(seed);
    for (const triangle of chart.triangles) {
      for (const next of across.subarray(triangle * 3, triangle * 3 + 3)) {
        if (next < 0 || isTaken[next]) continue;
        const least = areas[next] < SMALL_TEXELS ? MIN_SMALL_FACING : MIN_FACING;
        if (sign * areaVectors[next][axis] >= least * areas[next]) join(next);
      }
    }
    charts.push(chart);
  }
  return charts;
}

/** For each corner, the triangle on the other side of the edge that leaves it, or -1. */
function trianglesAcrossEdges(indices: Uint32Array, vertices: number): Int32Array {
  const next = (i: number): number => indices[i % 3 === 2 ? i - 2 : i + 1];
  const owners = new Map<number, number>();
  for (const [i, vertex] of indices.entries()) owners.set(vertex * vertices + next(i), Math.floor(i / 3));
  return Int32Array.from(indices, (vertex, i) => owners.get(next(i) * vertices + vertex) ?? -1);
}

/** The integer points strictly inside a triangle, each as one number. */
function probesUnder(corners: number[][]): number[] {
  const heights = corners.map(([, y]) => y);
  const probes: number[] = [];
  for (let y = Math.floor(Math.min(...heights)) + 1; y < Math.max(...heights); y++) {
    const crossings = corners.flatMap(([x0, y0], i) => {
      const [x1, y1] = corners[(i + 1) % 3];
      return y0 < y !== y1 < y ? [x0 + ((y - y0) / (y1 - y0)) * (x1 - x0)] : [];
    });
    const right = Math.max(...crossings) - 1e-6;
    for (let x = Math.ceil(Math.min(...crossings) + 1e-6); x < right; x++) probes.push(y * 2 ** 15 + x);
  }
  return probes;
}
