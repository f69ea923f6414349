import { greatest, range, sort } from "d3-array";
import type { MeshBVH } from "three-mesh-bvh";
import { type Box, boundsOf, boxCorners } from "../../geometry/box.ts";
import type { Mesh } from "../../geometry/mesh.ts";
import { distanceToPlane, type Plane } from "../../geometry/plane.ts";
import { Random } from "../../geometry/random.ts";
import { sampleSurface } from "../../geometry/sample-surface.ts";
import { mat4, similarityMatrix, transformPoints, type Vec3, vec3 } from "../../geometry/transform.ts";
import { treeOf } from "../../geometry/triangle-tree.ts";
import type { HeldObject } from "../../layout/placement.ts";
import { wayOut } from "../../layout/way-out.ts";

export interface BoundedObject extends HeldObject {
  /** Those of the room that it cannot cross. */
  planes: readonly Plane[];
}

export interface Penetration {
  id: number;
  /** Another object's id, or a part of the room. */
  into: number | "floor" | "wall" | "ceiling";
  /** In metres: the farthest that a point of either surface lies from its way out of the other. */
  depth: number;
  /** A sample of such points, in the scene frame: x, y, z and depth. */
  points: Float32Array;
}

/** Surfaces that only touch differ by about as much as depth and fitted planes do. */
export const TOUCHING_METRES = 0.005;
/** An object is probed at so many points spread by area, and as many of its vertices, which hold its corners. */
const PROBES = 1500;
const POINTS_KEPT = 600;

interface Solid {
  box: Box;
  probes: Float32Array;
  tree?: MeshBVH;
}

const solids = new WeakMap<Mesh, Solid>();

/** Where objects pass into each other or the room, deepest first. It needs no frames and no GPU. */
export function findPenetrations(all: readonly BoundedObject[]): Penetration[] {
  const objects = all.filter(({ mesh }) => mesh.indices.length > 0);
  const corners = objects.map(({ mesh, sceneFromObject }) =>
    transformPoints(boxCorners(solidOf(mesh).box), similarityMatrix(sceneFromObject)),
  );
  const boxes = corners.map(boundsOf);
  const found = objects.flatMap((object, i) => [
    ...object.planes
      .filter((plane) => behind(plane, corners[i]).length > 0)
      .flatMap((plane) => {
        const { mesh, sceneFromObject } = object;
        // Every vertex makes the depth exact, and the probes show the faces between them.
        const points = [mesh.positions, solidOf(mesh).probes].flatMap((own) =>
          behind(plane, transformPoints(own, similarityMatrix(sceneFromObject))),
        );
        return penetration(object.id, partOf(plane), points);
      }),
    ...objects.flatMap((other, k) =>
      k > i && meet(boxes[i], boxes[k])
        ? penetration(object.id, other.id, [...inside(object, other), ...inside(other, object)])
        : [],
    ),
  ]);
  return sort(found, ({ depth }) => -depth);
}

function solidOf(mesh: Mesh): Solid {
  let solid = solids.get(mesh);
  if (!solid) {
    const spread = sampleSurface(mesh, PROBES, new Random(0)).positions;
    const every = Math.ceil(mesh.positions.length / 3 / PROBES);
    const vertices = mesh.positions.filter((_, i) => Math.floor(i / 3) % every === 0);
    solid = { box: boundsOf(mesh.positions), probes: Float32Array.from([...spread, ...vertices]) };
    solids.set(mesh, solid);
  }
  return solid;
}

const meet = (a: Box, b: Box): boolean => range(3).every((k) => a.min[k] < b.max[k] && b.min[k] < a.max[k]);
const partOf = ({ normal: [, up] }: Plane): Penetration["into"] =>
  up > 0.7 ? "floor" : up < -0.7 ? "ceiling" : "wall";
const triples = (packed: Float32Array): Vec3[] =>
  range(0, packed.length, 3).map((i) => [packed[i], packed[i + 1], packed[i + 2]]);

function behind(plane: Plane, points: Float32Array): number[][] {
  return triples(points).flatMap((point) => {
    const depth = -distanceToPlane(plane, point);
    return depth > TOUCHING_METRES ? [[...point, depth]] : [];
  });
}

function inside(object: HeldObject, other: HeldObject): number[][] {
  const solid = solidOf(other.mesh);
  solid.tree ??= treeOf(other.mesh);
  const { tree } = solid;
  const [sceneFromOwn, sceneFromOther] = [object, other].map((each) =>
    similarityMatrix(each.sceneFromObject),
  );
  const otherFromOwn = mat4.multiply(mat4.inverse(sceneFromOther), sceneFromOwn);
  return triples(transformPoints(solidOf(object.mesh).probes, otherFromOwn)).flatMap((point) => {
    const depth = (wayOut(tree, point)?.depth ?? 0) * other.sceneFromObject.scale;
    return depth > TOUCHING_METRES ? [[...vec3.transformMat4(point, sceneFromOther), depth]] : [];
  });
}

function penetration(id: number, into: Penetration["into"], points: number[][]): Penetration[] {
  const deepest = greatest(points, (point) => point[3]);
  if (!deepest) return [];
  const every = Math.ceil(points.length / POINTS_KEPT);
  const kept = [deepest, ...points.filter((_, i) => i % every === 0)];
  return [{ id, into, depth: deepest[3], points: Float32Array.from(kept.flat()) }];
}
