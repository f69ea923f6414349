import type { Mesh } from "./mesh.ts";

type Triangles = Pick<Mesh, "positions" | "indices">;

/** Normals for shading. Copies of a vertex along a texture seam share one, or the seam would show. */
export function vertexNormals({ positions, indices }: Triangles): Float32Array {
  const welded = weldedVertices(positions);
  const normals = areaNormals({ positions, indices: indices.map((vertex) => welded[vertex]) });
  return normals.map((_, i) => normals[welded[Math.floor(i / 3)] * 3 + (i % 3)]);
}

/** For each vertex, one that stands for all those at its position. */
export function weldedVertices(positions: Float32Array): number[] {
  const keys = Array.from({ length: positions.length / 3 }, (_, v) =>
    positions.subarray(v * 3, v * 3 + 3).join(),
  );
  const standIns = new Map(keys.map((key, vertex) => [key, vertex]));
  return keys.map((key) => standIns.get(key) as number);
}

/** Unit normals, weighted by triangle area. A vertex with no area around it faces up. */
export function areaNormals({ positions: p, indices }: Triangles): Float32Array {
  const sums = new Float64Array(p.length);
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [indices[i] * 3, indices[i + 1] * 3, indices[i + 2] * 3];
    for (let k = 0; k < 3; k++) {
      const [u, v] = [(k + 1) % 3, (k + 2) % 3];
      const cross =
        (p[b + u] - p[a + u]) * (p[c + v] - p[a + v]) - (p[b + v] - p[a + v]) * (p[c + u] - p[a + u]);
      sums[a + k] += cross;
      sums[b + k] += cross;
      sums[c + k] += cross;
    }
  }
  const normals = new Float32Array(p.length);
  for (let i = 0; i < sums.length; i += 3) {
    const length = Math.hypot(sums[i], sums[i + 1], sums[i + 2]);
    if (length === 0) normals[i + 1] = 1;
    else for (let k = 0; k < 3; k++) normals[i + k] = sums[i + k] / length;
  }
  return normals;
}
