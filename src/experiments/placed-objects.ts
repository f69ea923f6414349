import { type Mesh, transformMesh } from "../geometry/mesh.ts";
import { mat4, similarityMatrix } from "../geometry/transform.ts";
import type { Scene } from "../pipeline/scene.ts";

/** Each object's meshes in the capture's frame, by id. */
export type PlacedObjects = Map<number, Mesh[]>;

export function placedObjects({ objects, survey }: Scene): PlacedObjects {
  const captureFromScene = mat4.inverse(survey.sceneFromCapture);
  return new Map(
    objects.map(({ id, mesh, sceneFromObject }) => [
      id,
      [transformMesh(mesh, mat4.multiply(captureFromScene, similarityMatrix(sceneFromObject)))],
    ]),
  );
}
