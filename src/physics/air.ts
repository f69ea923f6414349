import { range, sort } from "d3-array";
import { DoubleSide, Ray, Vector3 } from "three";
import type { MeshBVH } from "three-mesh-bvh";
import type { Mesh } from "../geometry/mesh.ts";
import { Random } from "../geometry/random.ts";
import { sampleSurface, surfaceArea } from "../geometry/sample-surface.ts";
import { type Vec3, vec3 } from "../geometry/transform.ts";
import { distanceTo, treeOf } from "../geometry/triangle-tree.ts";
import { weldedVertices } from "../geometry/vertex-normals.ts";
import { type Hull, holds } from "./hull.ts";
import { atMost, pointsOf } from "./points.ts";

/** A point off the surface, which no part should hold. */
export interface Air {
  point: Vec3;
  /** How far it is from the surface, which is also how much it matters. */
  clearance: number;
  /** From the surface to it. */
  away: Vec3;
}

const [FEWEST_SAMPLES, MOST_SAMPLES] = [2000, 30_000];
/** Clearances, in tolerances. A hull that strays far crosses the nearest, so most are that. */
const LEVELS = [1, 1, 2, 1, 4, 1, 8];
/** Things are set down on what faces up, so that is followed more closely. */
const [UPWARD, UPWARD_SHARE] = [0.8, 0.5];
/** A part may reach this far into a neighbour, before it is cut round it. */
const NEIGHBOUR_METRES = 0.004;
const BRIDGES = 6;

/** Finds the air in hulls around a mesh, which need not be closed, and whose pieces may overlap. */
export class AirFinder {
  readonly #tree: MeshBVH;

  constructor(
    readonly mesh: Mesh,
    readonly tolerance: number,
  ) {
    this.#tree = treeOf(mesh);
  }

  /** In front of the faces, and beyond the open edges. */
  offSurface(hull: Hull): Air[] {
    const { mesh, tolerance } = this;
    const count = Math.min(
      Math.max(surfaceArea(mesh) / (1.5 * tolerance) ** 2, FEWEST_SAMPLES),
      MOST_SAMPLES,
    );
    const { positions, normals } = sampleSurface(mesh, Math.round(count), new Random(0));
    const facing = pointsOf(normals);
    const starts = [
      ...pointsOf(positions).map((point, i) => [point, facing[i]]),
      ...atMost(MOST_SAMPLES, rimOf(mesh, tolerance)),
    ];
    return starts.flatMap(([start, away], i): Air[] => {
      const clearance = tolerance * LEVELS[i % LEVELS.length] * (away[1] > UPWARD ? UPWARD_SHARE : 1);
      const point = vec3.addScaled(start, away, clearance);
      const least = 0.8 * Math.min(clearance, 2 * tolerance);
      const isClear = holds(hull, point) && distanceTo(this.#tree, point, least) >= least;
      return isClear && !this.#isBuried(point, away) ? [{ point, clearance, away }] : [];
    });
  }

  /** Where other things come nearer than the tolerance. */
  atNeighbours(hull: Hull, points: readonly Vec3[]): Air[] {
    return points.flatMap((point) =>
      holds(hull, point) ? this.#at(point, NEIGHBOUR_METRES, this.tolerance) : [],
    );
  }

  /** Along a hull's longest edges. A thin one may bridge two scraps and meet no other air. */
  onBridges({ points, faces }: Hull): Air[] {
    const edges = faces
      .flatMap((face) => face.map((a, i) => [a, face[(i + 1) % 3]]))
      .filter(([a, b]) => a < b);
    const longest = sort(edges, ([a, b]) => -vec3.distance(points[a], points[b])).slice(0, BRIDGES);
    const middle = points.reduce((sum, point) => vec3.addScaled(sum, point, 1 / points.length), [0, 0, 0]);
    return longest.flatMap(([a, b], i) => {
      const point = vec3.lerp(vec3.lerp(points[a], points[b], (i + 2) / (BRIDGES + 3)), middle, 0.02);
      return this.#at(point, 2 * this.tolerance, Infinity);
    });
  }

  #at(point: Vec3, nearest: number, farthest: number): Air[] {
    const found = this.#tree.closestPointToPoint(new Vector3(...point), undefined, nearest, farthest);
    if (!found || found.distance < nearest || found.distance > farthest) return [];
    const away = vec3.divScalar(vec3.subtract(point, found.point.toArray()), found.distance);
    return this.#isBuried(point, away) ? [] : [{ point, clearance: found.distance, away }];
  }

  /** From inside a solid, one sees the back of a face. */
  #isBuried(point: Vec3, away: Vec3): boolean {
    const ray = new Ray(new Vector3(...point), new Vector3(...away));
    return (this.#tree.raycastFirst(ray, DoubleSide)?.face?.normal.dot(ray.direction) ?? 0) > 0;
  }
}

/** Points along the edges that have one triangle, each with the way out of it. They keep a doorway open. */
function rimOf({ positions, indices }: Mesh, spacing: number): Vec3[][] {
  const [points, welded] = [pointsOf(positions), weldedVertices(positions)];
  const lone = new Map<number, number[]>();
  for (let i = 0; i < indices.length; i++) {
    const [a, b, c] = [0, 1, 2].map((k) => welded[indices[i - (i % 3) + ((i + k) % 3)]]);
    const key = Math.min(a, b) * points.length + Math.max(a, b);
    if (!lone.delete(key)) lone.set(key, [a, b, c]);
  }
  return [...lone.values()].flatMap((corners) => {
    const [a, b, c] = corners.map((corner) => points[corner]);
    const along = vec3.subtract(b, a);
    const out = vec3.cross(along, vec3.cross(along, vec3.subtract(c, a)));
    if (vec3.length(out) === 0) return [];
    const steps = Math.ceil(vec3.length(along) / spacing);
    const away = vec3.divScalar(out, vec3.length(out));
    return range(steps).map((step) => [vec3.lerp(a, b, (step + 0.5) / steps), away]);
  });
}
