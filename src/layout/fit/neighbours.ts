import { range } from "d3-array";
import type { MeshBVH } from "three-mesh-bvh";
import { boundsOf, boxCentre, boxSize } from "../../geometry/box.ts";
import { transformMesh } from "../../geometry/mesh.ts";
import { Random } from "../../geometry/random.ts";
import { sampleSurface } from "../../geometry/sample-surface.ts";
import { mat4, type Vec3, vec3 } from "../../geometry/transform.ts";
import { treeOf } from "../../geometry/triangle-tree.ts";
import { aboutPoint, type HeldObject } from "../placement.ts";
import type { Body, Pose } from "./body.ts";

/** What a body may rest on or pass into: another body, or an object that is held. */
export interface Neighbour {
  pose: Pose;
  /** How far it reaches from its own origin, in its own frame. */
  extent: number;
  readonly tree: MeshBVH;
  body?: Body;
  /** Points of its surface, if it is locked. */
  lockedPoints?: Vec3[];
}

const LOCKED_POINTS = 256;

export const extentOf = ({ extremes }: Body): number =>
  Math.max(...extremes.map((corner) => vec3.length(corner)));

/** Its tree is built only if a body comes near. */
export function heldNeighbour({ id, mesh, sceneFromObject, locked }: HeldObject): Neighbour {
  const box = boundsOf(mesh.positions);
  const { rotation, scale, translation } = aboutPoint(sceneFromObject, boxCentre(box));
  const centred = transformMesh(mesh, mat4.translation(vec3.negate(boxCentre(box))));
  const points = locked && sampleSurface(centred, LOCKED_POINTS, new Random(0, id)).positions;
  let tree: MeshBVH | undefined;
  return {
    pose: { rotation, translation, scale: [scale, scale, scale] },
    extent: vec3.length(boxSize(box)) / 2,
    get tree(): MeshBVH {
      tree ??= treeOf(centred);
      return tree;
    },
    lockedPoints: points
      ? range(LOCKED_POINTS).map((i) => [...points.subarray(i * 3, i * 3 + 3)])
      : undefined,
  };
}
