import { FrameStack } from "../frames/frame-stack.ts";
import { lensWithFieldOfView, lookAt } from "../geometry/camera.ts";
import { type Mesh, mergeMeshes, transformMesh } from "../geometry/mesh.ts";
import { type Mat4, mat4, type Vec3 } from "../geometry/transform.ts";
import type { Scope } from "../gpu/scope.ts";
import { box } from "../procedural/parts.ts";
import { renderMeshes } from "../raster/render-meshes.ts";

/** `at` is the middle of its underside. */
export function block(size: Vec3, at: Vec3): Mesh {
  return box(size, at, [180, 150, 120]);
}

/** The inside of a room with walls at x = +-2.5 and z = +-2.5. */
export const ROOM = block([5, 2.6, 5], [0, 0, 0]);
export const FLOOR = block([8, 0.1, 8], [0, -0.1, 0]);

/** Its top is at 0.75 m. */
export function table(x: number, z: number): Mesh {
  const legs = [-0.4, 0.4].flatMap((dx) =>
    [-0.25, 0.25].map((dz) => block([0.06, 0.7, 0.06], [x + dx, 0, z + dz])),
  );
  return mergeMeshes([block([1.2, 0.05, 0.8], [x, 0.7, z]), ...legs]);
}

/** Poses on an arc round the origin, from the +z side. */
export function orbit(count: number, degrees = 360, radius = 2.2): Mat4[] {
  return Array.from({ length: count }, (_, i) => {
    const angle = ((i / count - 0.5) * degrees * Math.PI) / 180;
    return lookAt([radius * Math.sin(angle), 1.5, radius * Math.cos(angle)], [0, 0.5, 0]);
  });
}

/** Small frames of the meshes, whose ids count from 0, with the whole world moved by `captureFromRoom`. */
export function photograph(
  scope: Scope,
  meshes: Mesh[],
  poses: Mat4[],
  captureFromRoom = mat4.identity(),
): FrameStack {
  const lens = lensWithFieldOfView(200, 150, 75);
  const cameras = poses.map((pose) => ({ ...lens, worldFromCamera: mat4.multiply(captureFromRoom, pose) }));
  const stack = new FrameStack(scope, cameras);
  renderMeshes(
    stack,
    meshes.map((mesh, id) => ({ mesh: transformMesh(mesh, captureFromRoom), id })),
  );
  return stack;
}

/** Every frame's ids, one after another. */
export async function allIds(stack: FrameStack): Promise<number[]> {
  return (await Promise.all(stack.cameras.map((_, i) => stack.read(i)))).flatMap(({ ids }) => [...ids]);
}

/** Replaces ids on the CPU. */
export async function changeIds(
  stack: FrameStack,
  change: (id: number, frame: number) => number,
): Promise<FrameStack> {
  for (const frame of stack.cameras.keys()) {
    const image = await stack.read(frame);
    await stack.write(frame, { ...image, ids: image.ids.map((id) => change(id, frame)) });
  }
  return stack;
}

/** The IoU of one id's pixels with another's, in two lists from `allIds`. */
export function iouOf(first: readonly number[], a: number, second: readonly number[], b: number): number {
  let [both, either] = [0, 0];
  for (let i = 0; i < first.length; i++) {
    both += Number(first[i] === a && second[i] === b);
    either += Number(first[i] === a || second[i] === b);
  }
  return both / either;
}
