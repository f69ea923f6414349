import { boundsOf, padded } from "../geometry/box.ts";
import { type Mesh, mergeMeshes } from "../geometry/mesh.ts";
import type { Mat4 } from "../geometry/transform.ts";
import type { Scope } from "../gpu/scope.ts";
import type { Voxels } from "../mapping/distance-field.ts";
import { meshVoxels } from "../simulator/mesh-voxels.ts";
import type { World } from "../simulator/world.ts";
import { block } from "./box-room.ts";

/** The meshes' ids count from 0. */
export function worldOf(...meshes: Mesh[]): World {
  return {
    name: "test.glb",
    meshes: meshes.map((mesh, id) => ({ mesh, id })),
    names: {},
    lighting: "lit",
    notes: [],
  };
}

/** The sides of a room about the origin, with its floor at y = 0. */
export function sidesOf(width: number, height: number, depth: number): Record<string, Mesh> {
  return {
    floor: block([width, 0, depth], [0, 0, 0]),
    ceiling: block([width, 0, depth], [0, height, 0]),
    left: block([0, height, depth], [-width / 2, 0, 0]),
    right: block([0, height, depth], [width / 2, 0, 0]),
    back: block([width, height, 0], [0, 0, -depth / 2]),
    front: block([width, height, 0], [0, 0, depth / 2]),
  };
}

/** A wall in the plane x = `x`, with an opening 0.9 m wide about z = `z`, between two heights. */
export function wallWithOpening(
  x: number,
  z: number,
  [sill, lintel]: number[],
  height: number,
  depth: number,
): Mesh {
  const [near, far] = [z - 0.45 + depth / 2, depth / 2 - z - 0.45];
  return mergeMeshes([
    block([0.06, height, near], [x, 0, (near - depth) / 2]),
    block([0.06, height, far], [x, 0, (depth - far) / 2]),
    block([0.06, sill, 0.9], [x, 0, z]),
    block([0.06, height - lintel, 0.9], [x, lintel, z]),
  ]);
}

/** Voxels that know the whole of some meshes. */
export function voxelsOf(scope: Scope, ...meshes: Mesh[]): Voxels {
  const mesh = mergeMeshes(meshes);
  const { grid, words } = meshVoxels(mesh, padded(boundsOf(mesh.positions), 0.2));
  return { gpu: scope.gpu, grid, voxels: scope.upload(words) };
}

/** The angle of the rotation from one pose to another. */
export function degreesBetween(a: Mat4, b: Mat4): number {
  const apart = Math.hypot(...a.slice(0, 12).map((value, i) => value - b[i]));
  return (360 / Math.PI) * Math.asin(Math.min(1, apart / Math.sqrt(8)));
}
