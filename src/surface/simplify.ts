import { MeshoptSimplifier } from "meshoptimizer/simplifier";
import { type ObjectMesh, withTriangles } from "./object-mesh.ts";

/** Collapses edges until the mesh has moved by `tolerance` metres, and further if it still has too many triangles. */
export async function simplify(
  mesh: ObjectMesh,
  tolerance: number,
  maxTriangles: number,
): Promise<ObjectMesh> {
  await MeshoptSimplifier.ready;
  // The measured flag keeps the line between the seen and the unseen roughly where it is.
  const measured = Float32Array.from(mesh.measured);
  const weight = (4 * tolerance) / MeshoptSimplifier.getScale(mesh.positions, 3);
  const collapse = (indices: Uint32Array, triangles: number, error: number): Uint32Array =>
    indices.length <= triangles * 3
      ? indices
      : MeshoptSimplifier.simplifyWithAttributes(
          indices,
          mesh.positions,
          3,
          measured,
          1,
          [weight],
          null,
          triangles * 3,
          error,
          ["ErrorAbsolute"],
        )[0];
  return withTriangles(mesh, collapse(collapse(mesh.indices, 0, tolerance), maxTriangles, 1e9));
}
