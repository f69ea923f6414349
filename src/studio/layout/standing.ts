import { mat4, rigidSimilarity, type Similarity } from "../../geometry/transform.ts";
import type { Scene } from "../../pipeline/scene.ts";
import { MeshSender } from "./mesh-post.ts";
import type { Standing } from "./questions.ts";

export const toEngine = new MeshSender(({ positions, indices, colors, texture }) => ({
  positions,
  indices,
  colors,
  texture,
}));

/** A scene as the engine's questions take it, with some objects at other poses. */
export function standing(
  { objects, shell }: Pick<Scene, "objects" | "shell">,
  posed: Record<number, Similarity>,
): Standing[] {
  return [
    ...objects.map(({ id, mesh, sceneFromObject, locked, fusion, moved }) => ({
      id,
      mesh,
      locked,
      sceneFromObject: posed[id] ?? sceneFromObject,
      // A generator's own pose has the benefit of the doubt, as in a run. The user's has not.
      isGuess: Boolean(fusion) && !moved && !posed[id],
    })),
    ...(shell ? [{ id: 0, mesh: shell, sceneFromObject: rigidSimilarity(mat4.identity()) }] : []),
  ];
}
