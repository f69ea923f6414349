import type { FrameStack } from "../frames/frame-stack.ts";
import { Scope } from "../gpu/scope.ts";
import { type LabelledMesh, type Lighting, MeshRenderer } from "./mesh-renderer.ts";

export type { LabelledMesh, Lighting };

/** Fills every frame of `stack` with the depth, ids and colour of the meshes, both sides drawn. */
export function renderMeshes(
  stack: FrameStack,
  meshes: readonly LabelledMesh[],
  lighting: Lighting = "lit",
): void {
  const scope = new Scope(stack.gpu);
  new MeshRenderer(scope, stack, meshes, { lighting }).draw();
  scope.dispose();
}
