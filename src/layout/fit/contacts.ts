import { greatest, least, range } from "d3-array";
import { DoubleSide, Ray, Vector3 } from "three";
import type { MeshBVH } from "three-mesh-bvh";
import { distanceToPlane, type Plane } from "../../geometry/plane.ts";
import { mat4, quat, type Vec3, vec3 } from "../../geometry/transform.ts";
import { type WayOut, wayOut } from "../way-out.ts";
import { type Body, meanScale, type Pose, poseMatrix, scenePoint } from "./body.ts";
import { SURFEL_FLOATS } from "./kernels.ts";
import { extentOf, type Neighbour } from "./neighbours.ts";
import type { Trial } from "./objective.ts";
import { UP } from "./starts.ts";

/** A point of a body, and a plane of the scene that it may touch. */
export interface Contact {
  point: Vec3;
  plane: Plane;
}

/** In the body's radii: the gap that a support is looked for across, and the depth that an overlap is. */
export const REACH = 0.3;
const PROBES = 96;

/** For each of the room's planes, the corner that is farthest through it. */
export function roomContacts({ body: { planes, extremes }, pose }: Trial): Contact[] {
  const inverse = quat.conjugate(pose.rotation);
  return planes.flatMap((plane) => {
    const normal = vec3.multiply(vec3.transformQuat(plane.normal, inverse), pose.scale);
    const point = least(extremes, (corner) => vec3.dot(corner, normal));
    return point ? { point, plane } : [];
  });
}

/** For each neighbour that the body passes into, its deepest point there. */
export function overlaps(trial: Trial, others: readonly Neighbour[]): Contact[] {
  const { body, pose } = trial;
  const probes = probesOf(body);
  return near(trial, others).flatMap(
    (other) => greatest(inside(pose, probes, other, REACH * meanScale(pose)), ({ depth }) => depth) ?? [],
  );
}

/** Every place where the body and a locked neighbour pass into each other. A small one may miss the body's own probes. */
export function blocked(trial: Trial, tree: MeshBVH, others: readonly Neighbour[]): Contact[] {
  const { body, pose } = trial;
  const reach = REACH * meanScale(pose);
  return near(trial, others).flatMap((other): Contact[] => {
    if (!other.lockedPoints) return [];
    const theirs = inside(other.pose, other.lockedPoints, { pose, tree }, reach).map(
      ({ point, exit, plane }) => ({
        point: exit,
        plane: planeThrough(scenePoint(other.pose, point), vec3.negate(plane.normal)),
      }),
    );
    return [...inside(pose, probesOf(body), other, reach), ...theirs];
  });
}

function probesOf({ extremes, surfels }: Body): Vec3[] {
  return [
    ...extremes,
    ...range(PROBES).map((i) => [...surfels.subarray(i * SURFEL_FLOATS, i * SURFEL_FLOATS + 3)]),
  ];
}

/** Its lowest corner, and the floor or the top that is near that or near its lowest measured point, if any is. */
export function support(trial: Trial, others: readonly Neighbour[]): Contact | undefined {
  const { body, pose } = trial;
  const reach = REACH * meanScale(pose);
  const point = least(body.extremes, (corner) => scenePoint(pose, corner)[1]);
  if (!point) return undefined;
  const foot = scenePoint(pose, point);
  const gapTo = (plane: Plane): number =>
    Math.min(
      ...[foot, foot.with(1, body.evidence.box.min[1])].map((at) => Math.abs(distanceToPlane(plane, at))),
    );
  // A shape that ends much higher lacks its legs, and must not be dragged down in their place.
  const nearest = (planes: Plane[]): Plane | undefined =>
    least(
      planes.filter((plane) => gapTo(plane) < reach && distanceToPlane(plane, foot) < 2 * reach),
      gapTo,
    );
  const above = [foot, pose.translation].map((at) => at.with(1, foot[1] + reach));
  const tops = near(trial, others).flatMap((other) => above.flatMap((from) => topBelow(from, other) ?? []));
  const floors = body.planes.filter(({ normal }) => vec3.dot(normal, UP) > 0.9);
  // A neighbour's top as placed comes before the same top as measured.
  const plane = nearest([...floors, ...tops]) ?? nearest(body.object.support ? [body.object.support] : []);
  return plane && { point, plane };
}

function near({ body, pose }: Trial, others: readonly Neighbour[]): Neighbour[] {
  const extent = meanScale(pose) * extentOf(body);
  return others.filter(
    (other) =>
      other.body !== body &&
      vec3.distance(other.pose.translation, pose.translation) < extent + meanScale(other.pose) * other.extent,
  );
}

function topBelow(from: Vec3, { pose, tree }: Neighbour): Plane | undefined {
  const inverse = mat4.inverse(poseMatrix(pose));
  const down = new Vector3().fromArray(vec3.transformMat4Upper3x3(vec3.negate(UP), inverse)).normalize();
  const hit = tree.raycastFirst(
    new Ray(new Vector3().fromArray(vec3.transformMat4(from, inverse)), down),
    DoubleSide,
  );
  return hit ? { normal: UP, offset: -scenePoint(pose, hit.point.toArray())[1] } : undefined;
}

/** Those of one solid's points that lie inside another, each with the plane of the face that it lies behind. */
function inside(
  pose: Pose,
  points: readonly Vec3[],
  other: Pick<Neighbour, "pose" | "tree">,
  reach: number,
): (Contact & WayOut)[] {
  const otherFromOwn = mat4.multiply(mat4.inverse(poseMatrix(other.pose)), poseMatrix(pose));
  return points.flatMap((point) => {
    const way = wayOut(other.tree, vec3.transformMat4(point, otherFromOwn), reach / meanScale(other.pose));
    if (!way) return [];
    const outward = vec3.transformQuat(way.normal, other.pose.rotation);
    return { ...way, point, plane: planeThrough(scenePoint(other.pose, way.exit), outward) };
  });
}

const planeThrough = (point: Vec3, normal: Vec3): Plane => ({ normal, offset: -vec3.dot(normal, point) });
