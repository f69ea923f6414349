import { sum } from "d3-array";
import { distanceToPlane, type Plane } from "../../geometry/plane.ts";
import { type Vec3, vec3 } from "../../geometry/transform.ts";
import type { Lattice, LatticePoint } from "./lattice.ts";
import { Moments, planeThrough } from "./moments.ts";

type FlatPoint = Required<LatticePoint>;

/** A connected flat part of one frame. */
export interface Segment extends Plane {
  points: FlatPoint[];
  moments: Moments;
  area: number;
  /** How far its better points may lie from the true surface, in metres. */
  tolerance: number;
  /** Its points' root mean square distance from the plane, as a share of `tolerance`. */
  residual: number;
  /** The mean cosine between its points' normals and the plane's. */
  agreement: number;
}

const MIN_POINTS = 10;
const MIN_AGREEMENT = Math.cos((25 * Math.PI) / 180);
/** With fewer points, the mean of their normals is steadier than a fit to their positions. */
const MIN_FITTED_POINTS = 32;

/** Grows regions over the lattice, from its flattest places first. The largest comes first. */
export function findSegments({ points, columns }: Lattice): Segment[] {
  const free = points.map((point) => (point?.normal ? (point as FlatPoint) : undefined));
  const segments: Segment[] = [];
  for (const seed of seedsOf(free, columns)) {
    if (!free[seed.index]) continue;
    const segment = grow(seed, free, columns);
    if (segment) segments.push(segment);
  }
  return segments.sort((a, b) => b.points.length - a.points.length);
}

/** Corners of flat squares of four points. The false normals along a crease make a line, which has none. */
function seedsOf(points: readonly (FlatPoint | undefined)[], columns: number): FlatPoint[] {
  const [best, others]: FlatPoint[][] = [[], []];
  for (const point of points) {
    if (!point || point.index % columns === columns - 1) continue;
    let agreement = 1;
    for (const step of [1, columns, columns + 1]) {
      const other = points[point.index + step];
      agreement = Math.min(
        agreement,
        other && liesOn(other, point) ? vec3.dot(other.normal, point.normal) : 0,
      );
    }
    if (agreement > 0.995) best.push(point);
    else if (agreement > MIN_AGREEMENT) others.push(point);
  }
  return [...best, ...others];
}

function liesOn(point: FlatPoint, { normal, position }: FlatPoint): boolean {
  return Math.abs(vec3.dot(normal, point.position) - vec3.dot(normal, position)) < point.tolerance;
}

/** Takes the region's points out of `free`. */
function grow(seed: FlatPoint, free: (FlatPoint | undefined)[], columns: number): Segment | undefined {
  const points: FlatPoint[] = [];
  const moments = new Moments();
  const normals: Vec3 = [0, 0, 0];
  let plane = planeThrough(seed.position, seed.normal);
  let nextFit = 4;
  const offer = (point?: FlatPoint): void => {
    if (!point || vec3.dot(point.normal, plane.normal) < MIN_AGREEMENT) return;
    if (Math.abs(distanceToPlane(plane, point.position)) > point.tolerance) return;
    free[point.index] = undefined;
    points.push(point);
    moments.add(point.position, point.area / point.tolerance ** 2);
    vec3.add(normals, point.normal, normals);
    if (points.length < nextFit) return;
    nextFit *= 2;
    plane =
      points.length < MIN_FITTED_POINTS
        ? planeThrough(moments.mean, vec3.normalize(normals))
        : moments.fit(normals);
  };
  offer(seed);
  for (const { index } of points) {
    if (index % columns > 0) offer(free[index - 1]);
    if (index % columns < columns - 1) offer(free[index + 1]);
    if (index >= columns) offer(free[index - columns]);
    offer(free[index + columns]);
  }
  if (points.length < MIN_POINTS) return undefined;
  plane = moments.fit(normals);
  const agreement = vec3.dot(normals, plane.normal) / points.length;
  if (agreement < MIN_AGREEMENT) return undefined;
  const area = sum(points, (point) => point.area);
  const tolerance = Math.sqrt(area / moments.weight);
  const residual = moments.spreadAlong(plane.normal) / tolerance;
  return { ...plane, points, moments, area, tolerance, residual, agreement };
}
