import type { Mesh } from "../geometry/mesh.ts";
import {
  type Mat4,
  mat4,
  type Quat,
  quat,
  type Similarity,
  similarityMatrix,
  type Vec3,
  vec3,
} from "../geometry/transform.ts";

export interface LayoutObject {
  /** The id of its mask in the frames. */
  id: number;
  mesh: Mesh;
  sceneFromObject: Similarity;
  /** Whether its sides that no frame saw are a generator's guesses. */
  isGuess?: boolean;
  /** Whether it must keep its proportions, whatever the settings allow. */
  isRigid?: boolean;
}

/** Scaling about a mesh's origin, by `factors` along the axes that `axes` turns x, y and z into. */
export interface Stretch {
  axes: Quat;
  factors: Vec3;
}

export interface Placement {
  sceneFromObject: Similarity;
  /** It applies to the mesh first. */
  stretch?: Stretch;
  /** The share of the measured points that lie on the placed surface, where the method tells. */
  explained?: number;
}

export function stretchMatrix({ axes, factors }: Stretch): Mat4 {
  return mat4.multiply(mat4.scale(mat4.fromQuat(axes), factors), mat4.fromQuat(quat.conjugate(axes)));
}

/** The same placement, for a frame whose origin has moved to `origin`. */
export function aboutPoint(pose: Similarity, origin: Vec3): Similarity {
  return { ...pose, translation: vec3.transformMat4(origin, similarityMatrix(pose)) };
}
