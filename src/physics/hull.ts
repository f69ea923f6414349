import { greatest, least } from "d3-array";
import { Triangle, Vector3 } from "three";
import { ConvexHull, type Face, type VertexNode } from "three/addons/math/ConvexHull.js";
import { type Box, boundsOf } from "../geometry/box.ts";
import type { Plane } from "../geometry/plane.ts";
import { type Vec3, vec3 } from "../geometry/transform.ts";

/** A convex solid. */
export interface Hull {
  points: Vec3[];
  /** Three positions in `points` each, counter-clockwise seen from outside. */
  faces: number[][];
  /** Of the faces, facing out. */
  planes: Plane[];
  box: Box;
  volume: number;
}

/** Physics engines slow down, or refuse, past about this many. */
export const MAX_CORNERS = 64;
/** A point that stands out less than this is not worth a corner. */
const FLUSH_METRES = 0.0003;
/** Quickhull fails on coplanar points, which cutting makes. As Qhull does, they are joggled. */
const JOGGLE_METRES = 1e-7;

/** Quickhull that takes the points that stand out most first, and stops early. */
class CoarseHull extends ConvexHull {
  #corners = 4;
  readonly #flush = new Set<VertexNode>();

  _nextVertexToAdd(): VertexNode | undefined {
    if (this.#corners++ >= MAX_CORNERS) return undefined;
    let [farthest, most]: [VertexNode | undefined, number] = [undefined, FLUSH_METRES];
    for (let vertex = this.assigned.first(); vertex; vertex = vertex.next) {
      const distance = vertex.face.normal.dot(vertex.point) - vertex.face.constant;
      if (distance > most) [farthest, most] = [vertex, distance];
    }
    return farthest ?? this.#beyondAnEdge();
  }

  /** Past a sharp edge, a point may be far from the hull and yet near the plane of every face. */
  #beyondAnEdge(): VertexNode | undefined {
    const doubtful: { vertex: VertexNode; distance: number }[] = [];
    for (let vertex = this.assigned.first(); vertex; vertex = vertex.next) {
      if (!this.#flush.has(vertex))
        doubtful.push({ vertex, distance: distanceToFace(vertex.face, vertex.point) });
    }
    const faces = this.faces.filter(({ mark }) => mark === 0);
    for (const { vertex, distance } of doubtful.sort((a, b) => b.distance - a.distance)) {
      if (distance <= FLUSH_METRES) break;
      if (faces.every((face) => distanceToFace(face, vertex.point) > FLUSH_METRES)) return vertex;
      this.#flush.add(vertex);
    }
    return undefined;
  }
}

const [triangle, closest] = [new Triangle(), new Vector3()];

function distanceToFace({ edge }: Face, point: Vector3): number {
  triangle.set(edge.vertex.point, edge.next.vertex.point, edge.prev.vertex.point);
  return triangle.closestPointToPoint(point, closest).distanceTo(point);
}

/** The hull of one point or more. It may be flat. */
export function hullOf(points: readonly Vec3[]): Hull {
  const joggled = Array.from({ length: Math.max(points.length, 4) }, (_, i) => {
    const [x, y, z] = points[i % points.length];
    const joggle = (axis: number): number => JOGGLE_METRES * Math.sin((i * 3 + axis) ** 2);
    return new Vector3(x + joggle(0), y + joggle(1), z + joggle(2));
  });
  const numbers = new Map<Vector3, number>();
  const { faces } = new CoarseHull().setFromPoints(joggled);
  const triangles = faces.map(({ edge }) =>
    [edge, edge.next, edge.prev].map(({ vertex: { point } }) => {
      if (!numbers.has(point)) numbers.set(point, numbers.size);
      return numbers.get(point) as number;
    }),
  );
  const corners = [...numbers.keys()].map((point) => point.toArray());
  const planes = faces.map(({ normal, constant }) => ({ normal: normal.toArray(), offset: -constant }));
  return {
    points: corners,
    faces: triangles,
    planes,
    box: boundsOf(corners.flat()),
    volume: faces.reduce((sum, { area }, i) => sum - (area * heightOver(planes[i], corners[0])) / 3, 0),
  };
}

/** `distanceToPlane`, for inner loops. */
export function heightOver({ normal, offset }: Plane, point: Vec3): number {
  return normal[0] * point[0] + normal[1] * point[1] + normal[2] * point[2] + offset;
}

export function holds({ box: { min, max }, planes }: Hull, point: Vec3): boolean {
  for (let k = 0; k < 3; k++) if (point[k] < min[k] || point[k] > max[k]) return false;
  for (const plane of planes) if (heightOver(plane, point) > 0) return false;
  return true;
}

/** How far the points reach along a direction. */
export function reachOf(points: readonly Vec3[], [x, y, z]: Vec3): number {
  let most = -Infinity;
  for (const point of points) most = Math.max(most, point[0] * x + point[1] * y + point[2] * z);
  return most;
}

/** The face from which the hull is thinnest. */
export function thinnestWay({ points, planes }: Hull): { normal: Vec3; width: number } {
  const ways = planes.map(({ normal, offset }) => ({
    normal,
    width: reachOf(points, vec3.negate(normal)) - offset,
  }));
  return least(ways, ({ width }) => width) as (typeof ways)[number];
}

/** The heights between which the vertical through (x, z) is inside, if it is. */
export function spanAt({ box, planes }: Hull, x: number, z: number): [number, number] | undefined {
  if (x < box.min[0] || x > box.max[0] || z < box.min[2] || z > box.max[2]) return undefined;
  let [low, high] = [box.min[1], box.max[1]];
  for (const { normal, offset } of planes) {
    const y = -(normal[0] * x + normal[2] * z + offset) / (normal[1] || 1e-12);
    if (normal[1] < 0) low = Math.max(low, y);
    else high = Math.min(high, y);
  }
  return low <= high ? [low, high] : undefined;
}

/** The corners of each polygon's share behind the plane, and of its share in front. */
export function splitPolygons(polygons: readonly Vec3[][], plane: Plane): [Vec3[][], Vec3[][]] {
  const sides: [Vec3[][], Vec3[][]] = [[], []];
  for (const polygon of polygons) {
    const heights = polygon.map((point) => heightOver(plane, point));
    if (heights.every((height) => height <= 0)) sides[0].push(polygon);
    else if (heights.every((height) => height > 0)) sides[1].push(polygon);
    else {
      const halves: Vec3[][] = [[], []];
      polygon.forEach((point, i) => {
        const next = (i + 1) % polygon.length;
        halves[Number(heights[i] > 0)].push(point);
        if (heights[i] > 0 === heights[next] > 0) return;
        const crossing = vec3.lerp(point, polygon[next], heights[i] / (heights[i] - heights[next]));
        for (const half of halves) half.push(crossing);
      });
      for (const side of [0, 1]) sides[side].push(halves[side]);
    }
  }
  return sides;
}

export function cornersOf(polygons: readonly Vec3[][]): Vec3[] {
  const corners = new Set<Vec3>();
  for (const polygon of polygons) for (const corner of polygon) corners.add(corner);
  return [...corners];
}

/** What lies behind the plane, unless that is no more than a sliver. */
export function clipped(hull: Hull, plane: Plane, sliver = 0.001): Hull | undefined {
  if (reachOf(hull.points, plane.normal) + plane.offset <= FLUSH_METRES) return hull;
  const [behind] = splitPolygons(
    hull.faces.map((face) => face.map((corner) => hull.points[corner])),
    plane,
  );
  const rest = behind.length > 0 ? hullOf(cornersOf(behind)) : undefined;
  return rest && thinnestWay(rest).width > sliver ? rest : undefined;
}

/** The shortest move of `b` that frees it from `a`. The depth is negative where they are apart. */
export function overlapOf(a: Hull, b: Hull): { normal: Vec3; depth: number } {
  const ways = [
    ...a.planes.map(({ normal }) => normal),
    ...b.planes.map(({ normal }) => vec3.negate(normal)),
  ];
  const shortest = (normals: Vec3[]): { normal: Vec3; depth: number } =>
    greatest(
      normals.map((normal) => ({ normal, depth: depthAlong(a, b, normal) })),
      ({ depth }) => -depth,
    ) as { normal: Vec3; depth: number };
  const byFaces = shortest(ways);
  if (byFaces.depth <= FLUSH_METRES) return byFaces;
  // Edges that cross part along no face of either, but along one of their Minkowski difference.
  const difference = new ConvexHull().setFromPoints(
    a.points.flatMap((p) => b.points.map((q) => new Vector3(p[0] - q[0], p[1] - q[1], p[2] - q[2]))),
  );
  const nearest = least(difference.faces, ({ constant }) => constant);
  return shortest([byFaces.normal, nearest?.normal.toArray() ?? byFaces.normal]);
}

export function depthAlong(a: Hull, b: Hull, normal: Vec3): number {
  return reachOf(a.points, normal) + reachOf(b.points, vec3.negate(normal));
}

export function areNear(a: Box, b: Box, gap: number): boolean {
  return a.min.every((low, k) => low <= b.max[k] + gap && b.min[k] <= a.max[k] + gap);
}
