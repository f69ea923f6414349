import { greatest, least, range } from "d3-array";
import { DoubleSide, Ray, Triangle, Vector3 } from "three";
import type { MeshBVH } from "three-mesh-bvh";
import { distanceToPlane, type Plane } from "../../geometry/plane.ts";
import { mat4, quat, type Vec3, vec3 } from "../../geometry/transform.ts";
import { type Body, meanScale, type Pose, poseMatrix, scenePoint } from "./body.ts";
import { SURFEL_FLOATS } from "./kernels.ts";
import type { Trial } from "./objective.ts";
import { UP } from "./starts.ts";

/** A point of a body, and a plane of the scene that it may touch. */
export interface Contact {
  point: Vec3;
  plane: Plane;
}

export interface Neighbour {
  body: Body;
  pose: Pose;
  tree: MeshBVH;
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
  const probes = range(PROBES).map((i) => [
    ...body.surfels.subarray(i * SURFEL_FLOATS, i * SURFEL_FLOATS + 3),
  ]);
  return near(trial, others).flatMap(
    (other) => deepestInside(pose, [...body.extremes, ...probes], other, REACH * meanScale(pose)) ?? [],
  );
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

function near(own: Trial, others: readonly Neighbour[]): Neighbour[] {
  const extent = ({ body, pose }: Trial | Neighbour): number =>
    meanScale(pose) * Math.max(...body.extremes.map((corner) => vec3.length(corner)));
  return others.filter(
    (other) =>
      other.body !== own.body &&
      vec3.distance(other.pose.translation, own.pose.translation) < extent(own) + extent(other),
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

/** A point is inside when the nearest face turns away from it, and a ray straight on from it meets another that does. */
function deepestInside(pose: Pose, points: Vec3[], other: Neighbour, reach: number): Contact | undefined {
  const otherFromOwn = mat4.multiply(mat4.inverse(poseMatrix(other.pose)), poseMatrix(pose));
  const { geometry } = other.tree;
  const contacts = points.flatMap((point) => {
    const probe = new Vector3().fromArray(vec3.transformMat4(point, otherFromOwn));
    const nearest =
      geometry.boundingBox?.containsPoint(probe) &&
      other.tree.closestPointToPoint(probe, undefined, 0, reach / meanScale(other.pose));
    if (!nearest || nearest.distance < 1e-4) return [];
    const [a, b, c] = range(3).map((k) => geometry.index?.getX(nearest.faceIndex * 3 + k) ?? 0);
    const normal = new Triangle()
      .setFromAttributeAndIndices(geometry.attributes.position, a, b, c)
      .getNormal(new Vector3());
    const inward = probe.clone().sub(nearest.point).normalize();
    if (normal.dot(inward) > -0.9) return [];
    if ((other.tree.raycastFirst(new Ray(probe, inward), DoubleSide)?.face?.normal.dot(inward) ?? 0) <= 0)
      return [];
    const outward = vec3.transformQuat(normal.toArray(), other.pose.rotation);
    const plane = {
      normal: outward,
      offset: -vec3.dot(outward, scenePoint(other.pose, nearest.point.toArray())),
    };
    return { point, plane, depth: nearest.distance };
  });
  return greatest(contacts, ({ depth }) => depth);
}
