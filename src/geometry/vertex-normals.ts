import type { Mesh } from "./mesh.ts";

/** Unit normals, weighted by triangle area. A vertex with no area around it faces up. */
export function vertexNormals({ positions: p, indices }: Pick<Mesh, "positions" | "indices">): Float32Array {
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
