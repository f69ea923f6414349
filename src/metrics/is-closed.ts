import type { Mesh } from "../geometry/mesh.ts";
import { vec3 } from "../geometry/transform.ts";
import { weldedVertices } from "../geometry/vertex-normals.ts";

/** Whether, with vertices welded by position, every directed edge has its reverse and the volume is positive. */
export function isClosed({ positions, indices }: Mesh): boolean {
  const at = (vertex: number): number[] => [...positions.subarray(vertex * 3, vertex * 3 + 3)];
  const welded = weldedVertices(positions);
  const unmatched = new Map<number, number>();
  let volume = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const corners = [0, 1, 2].map((k) => welded[indices[i + k]]);
    corners.forEach((from, k) => {
      const to = corners[(k + 1) % 3];
      const edge = Math.min(from, to) * welded.length + Math.max(from, to);
      unmatched.set(edge, (unmatched.get(edge) ?? 0) + Math.sign(to - from));
    });
    volume += vec3.dot(at(corners[0]), vec3.cross(at(corners[1]), at(corners[2])));
  }
  return volume > 0 && [...unmatched.values()].every((balance) => balance === 0);
}
