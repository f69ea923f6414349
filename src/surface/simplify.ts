import { MeshoptSimplifier } from "meshoptimizer/simplifier";
import { type ObjectMesh, withTriangles } from "./object-mesh.ts";

const MAX_TRIANGLES = 60_000;
/** What is lost for nothing, as a share of the mesh's size. */
const UNNOTICED_ERROR = 0.0007;
/** Of red, green, blue and the measured flag, against position. */
const ATTRIBUTE_WEIGHTS = [0.4, 0.4, 0.4, 0.05];

/** Collapses edges where that changes neither shape nor colour, and further if the mesh is still over its budget. */
export async function simplify(mesh: ObjectMesh): Promise<ObjectMesh> {
  await MeshoptSimplifier.ready;
  const attributes = new Float32Array(mesh.measured.length * 4);
  mesh.measured.forEach((measured, vertex) => {
    for (let k = 0; k < 3; k++) attributes[vertex * 4 + k] = mesh.colors[vertex * 3 + k] / 255;
    attributes[vertex * 4 + 3] = measured;
  });
  const collapse = (indices: Uint32Array, triangles: number, error: number): Uint32Array =>
    indices.length <= triangles * 3
      ? indices
      : MeshoptSimplifier.simplifyWithAttributes(
          indices,
          mesh.positions,
          3,
          attributes,
          4,
          ATTRIBUTE_WEIGHTS,
          null,
          triangles * 3,
          error,
          ["Regularize"],
        )[0];
  return withTriangles(mesh, collapse(collapse(mesh.indices, MAX_TRIANGLES, 1), 0, UNNOTICED_ERROR));
}
