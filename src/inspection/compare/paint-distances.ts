import type { MeshBVH } from "three-mesh-bvh";
import { type Mat4, mat4, similarityMatrix, transformPoints } from "../../geometry/transform.ts";
import { distanceTo } from "../../geometry/triangle-tree.ts";
import { fineSurface, type Painting, type Placed } from "./painting.ts";

/** How far each vertex lies from the reference's nearest surface, up to `limit`. */
export function paintDistances(
  { mesh, sceneFromObject }: Placed,
  reference: MeshBVH,
  referenceFromScene: Mat4,
  limit: number,
): Painting {
  const surface = fineSurface(mesh);
  const points = transformPoints(
    surface.positions,
    mat4.multiply(referenceFromScene, similarityMatrix(sceneFromObject)),
  );
  const values = new Float32Array(points.length / 3).map((_, i) =>
    distanceTo(reference, [points[i * 3], points[i * 3 + 1], points[i * 3 + 2]], limit),
  );
  return { ...surface, values };
}
