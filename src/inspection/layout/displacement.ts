import { boundsOf, boxCentre } from "../../geometry/box.ts";
import type { Mesh } from "../../geometry/mesh.ts";
import { quat, type Similarity, type Vec3, vec3 } from "../../geometry/transform.ts";
import { aboutPoint } from "../../layout/placement.ts";

/** A motion about the centre of an object's box. */
export interface Displacement {
  /** In metres, in the scene frame. */
  shift?: Vec3;
  /** About the vertical. */
  degrees?: number;
  scale?: number;
}

/** How far apart two poses of an object are. */
export interface Gap {
  /** Between its centres. */
  metres: number;
  degrees: number;
  scale: number;
}

const centres = new WeakMap<Float32Array, Vec3>();

/** In its own frame. */
export function centreOf({ positions }: Pick<Mesh, "positions">): Vec3 {
  if (!centres.has(positions)) centres.set(positions, boxCentre(boundsOf(positions)));
  return centres.get(positions) as Vec3;
}

export function displaced(
  mesh: Pick<Mesh, "positions">,
  pose: Similarity,
  { shift = [0, 0, 0], degrees = 0, scale = 1 }: Displacement,
): Similarity {
  const centre = centreOf(mesh);
  const moved = {
    rotation: quat.multiply(quat.fromAxisAngle([0, 1, 0], (degrees * Math.PI) / 180), pose.rotation),
    scale: pose.scale * scale,
    translation: vec3.add(aboutPoint(pose, centre).translation, shift),
  };
  return aboutPoint(moved, vec3.negate(centre));
}

export function gapBetween(mesh: Pick<Mesh, "positions">, from: Similarity, to: Similarity): Gap {
  const [a, b] = [from, to].map((pose) => aboutPoint(pose, centreOf(mesh)).translation);
  const [x, y, z, w] = quat.multiply(to.rotation, quat.conjugate(from.rotation));
  return {
    metres: vec3.distance(a, b),
    degrees: (Math.atan2(Math.hypot(x, y, z), Math.abs(w)) * 360) / Math.PI,
    scale: to.scale / from.scale,
  };
}
