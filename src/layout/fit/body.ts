import { maxIndex, mean, range } from "d3-array";
import { type Box, boundsOf } from "../../geometry/box.ts";
import type { Plane } from "../../geometry/plane.ts";
import type { Random } from "../../geometry/random.ts";
import { sampleSurface } from "../../geometry/sample-surface.ts";
import {
  type Mat4,
  mat4,
  type Quat,
  quat,
  transformPoints,
  type Vec3,
  vec3,
} from "../../geometry/transform.ts";
import { boundingPlanes } from "../../structure/bounding-planes.ts";
import type { Room } from "../../structure/room.ts";
import { withoutStrays } from "../../volume/without-strays.ts";
import { aboutPoint, type LayoutObject, type Placement } from "../placement.ts";
import type { Evidence } from "./evidence.ts";
import { SURFEL_FLOATS, SURFELS } from "./kernels.ts";
import { naturalAxes } from "./natural-axes.ts";

/** A point x of a body goes to rotation * (scale * x) + translation. */
export interface Pose {
  rotation: Quat;
  scale: Vec3;
  translation: Vec3;
}

/** An object in a frame that is the same whatever its file's unit: about its centre, on its natural axes, in its RMS radius. */
export interface Body {
  index: number;
  object: LayoutObject;
  evidence: Evidence;
  bodyFromMesh: Mat4;
  /** Of `bodyFromMesh`: the natural axes in the mesh's frame, and the radius in its unit. */
  axes: Quat;
  radius: number;
  /** An `array<Surfel>`, of which any first few cover the surface. */
  surfels: Float32Array;
  area: number;
  box: Box;
  /** The corners that would touch a plane first. */
  extremes: Vec3[];
  /** Those of the room that it cannot cross. */
  planes: Plane[];
  given: Pose;
}

/** Odd, and near the golden section of `SURFELS`. */
const SCATTER = 1265;
const STRAY_RADII = 0.25;
const DIRECTIONS = range(27)
  .filter((i) => i !== 13)
  .map((i) => [i % 3, Math.floor(i / 3) % 3, Math.floor(i / 9)].map((step) => step - 1));

/** Undefined for a mesh with no area. */
export function makeBody(
  index: number,
  object: LayoutObject,
  evidence: Evidence,
  room: Room,
  random: Random,
): Body | undefined {
  const { mesh, sceneFromObject } = object;
  const { positions, normals, colors, area } = sampleSurface(mesh, SURFELS, random);
  const centre = range(3).map((axis) => mean(range(SURFELS), (i) => positions[i * 3 + axis]) ?? 0);
  const radius = Math.sqrt(3 * (mean(positions, (value, i) => (value - centre[i % 3]) ** 2) ?? 0));
  if (!(area > 0 && radius > 0)) return undefined;
  const axes = naturalAxes(normals);
  const turn = mat4.fromQuat(quat.conjugate(axes));
  const bodyFromMesh = mat4.translate(mat4.uniformScale(turn, 1 / radius), vec3.negate(centre));
  const [points, turned] = [transformPoints(positions, bodyFromMesh), transformPoints(normals, turn)];

  const surfels = new Float32Array(SURFELS * SURFEL_FLOATS);
  const bytes = new Uint8Array(surfels.buffer);
  for (let i = 0; i < SURFELS; i++) {
    const from = ((i * SCATTER) % SURFELS) * 3;
    for (let k = 0; k < 3; k++) {
      surfels[i * SURFEL_FLOATS + k] = points[from + k];
      surfels[i * SURFEL_FLOATS + 4 + k] = turned[from + k];
      bytes[(i * SURFEL_FLOATS + 3) * 4 + k] = colors[from + k];
    }
  }
  const box = boundsOf(withoutStrays(points));
  const given = {
    rotation: quat.multiply(quat.normalize(sceneFromObject.rotation), axes),
    scale: Array(3).fill(sceneFromObject.scale * radius),
    translation: aboutPoint(sceneFromObject, centre).translation,
  };
  return {
    index,
    object,
    evidence,
    bodyFromMesh,
    axes,
    radius,
    surfels,
    area: area / radius ** 2,
    box,
    extremes: extremesOf(transformPoints(mesh.positions, bodyFromMesh), box),
    planes: boundingPlanes(room, evidence.points),
    given,
  };
}

/** Vertices far outside the sampled surface are stray, as a splat's floaters are. */
function extremesOf(vertices: Float32Array, { min, max }: Box): Vec3[] {
  const corners: Vec3[] = [];
  for (let i = 0; i < vertices.length; i += 3) {
    const corner = [vertices[i], vertices[i + 1], vertices[i + 2]];
    if (corner.every((value, axis) => value > min[axis] - STRAY_RADII && value < max[axis] + STRAY_RADII))
      corners.push(corner);
  }
  const found = DIRECTIONS.map((direction) => maxIndex(corners, (corner) => vec3.dot(corner, direction)));
  return [...new Set(found)].flatMap((index) => (index < 0 ? [] : [corners[index]]));
}

export function scenePoint({ rotation, scale, translation }: Pose, point: Vec3): Vec3 {
  return vec3.add(vec3.transformQuat(vec3.multiply(point, scale), rotation), translation);
}

export function poseMatrix({ rotation, scale, translation }: Pose): Mat4 {
  return mat4.setTranslation(mat4.scale(mat4.fromQuat(rotation), scale), translation);
}

/** From the frame of the object's own mesh. */
export function meshMatrix({ bodyFromMesh }: Body, pose: Pose): Mat4 {
  return mat4.multiply(poseMatrix(pose), bodyFromMesh);
}

export function meanScale({ scale: [x, y, z] }: Pose): number {
  return Math.cbrt(x * y * z);
}

export function placementOf({ axes, radius, bodyFromMesh, given, object }: Body, pose: Pose): Placement {
  if (pose === given) return { sceneFromObject: object.sceneFromObject };
  const scale = meanScale(pose);
  const isStretched = pose.scale.some((along) => along !== pose.scale[0]);
  return {
    sceneFromObject: {
      rotation: quat.multiply(pose.rotation, quat.conjugate(axes)),
      scale: scale / radius,
      translation: scenePoint(pose, mat4.getTranslation(bodyFromMesh)),
    },
    ...(isStretched && { stretch: { axes, factors: vec3.divScalar(pose.scale, scale) } }),
  };
}
