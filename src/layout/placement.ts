import type { FrameStack } from "../frames/frame-stack.ts";
import type { Mesh } from "../geometry/mesh.ts";
import type { Plane } from "../geometry/plane.ts";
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
import type { Room } from "../structure/room.ts";
import type { Sighting } from "../volume/find-sightings.ts";
import type { LayoutSettings } from "./layout-settings.ts";

export interface LayoutObject {
  /** What the frames measured of it. */
  sighting: Sighting;
  mesh: Mesh;
  sceneFromObject: Similarity;
  /** The level surface that the frames show it standing on, if that is not the floor. */
  support?: Plane;
  /** Whether its sides that no frame saw are a generator's guesses. */
  isGuess?: boolean;
  /** Whether it must keep its proportions, whatever the settings allow. */
  isRigid?: boolean;
}

/** An object that stays where it is, and that the others may rest on or run into. */
export interface HeldObject {
  id: number;
  mesh: Mesh;
  sceneFromObject: Similarity;
  /** Whether the user vouches for its place, so that it blocks the others even against their measured depth. */
  locked?: boolean;
}

export interface LayoutStep {
  /** 0 is the start. */
  iteration: number;
  /** Of the work, roughly, since a search does not know how long it will take. */
  fraction: number;
  /** At `poses`, as a mean over the objects. */
  loss: number;
  /** By name, weighted. Their sum is `loss`. */
  terms: Record<string, number>;
  /** Of a search. */
  phase?: string;
  /** After the step. Those of the last step are the result. */
  poses: Similarity[];
}

export interface LayoutOptions {
  /** In the upright scene frame; the ids of its pixels are the objects' masks. */
  stack: FrameStack;
  room: Room;
  objects: readonly LayoutObject[];
  held?: readonly HeldObject[];
  settings: LayoutSettings & { seed: number };
  signal?: AbortSignal;
  onIteration?: (step: LayoutStep) => void;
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
