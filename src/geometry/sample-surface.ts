import { bisectRight, cumsum } from "d3-array";
import type { Mesh } from "./mesh.ts";
import type { Random } from "./random.ts";
import { type Vec3, vec3 } from "./transform.ts";

export interface SurfaceSamples {
  positions: Float32Array;
  /** Each sample's triangle's unit normal. */
  normals: Float32Array;
  colors: Uint8Array;
  /** Of the whole mesh. */
  area: number;
}

/** Points spread by area: one in each of `count` equal shares of the surface. */
export function sampleSurface(mesh: Mesh, count: number, random: Random): SurfaceSamples {
  const corner = (triangle: number, k: number): Vec3 => {
    const first = mesh.indices[triangle * 3 + k] * 3;
    return [mesh.positions[first], mesh.positions[first + 1], mesh.positions[first + 2]];
  };
  const areaVector = (t: number): Vec3 =>
    vec3.cross(vec3.subtract(corner(t, 1), corner(t, 0)), vec3.subtract(corner(t, 2), corner(t, 0)));
  const areas = cumsum(
    Array.from({ length: mesh.indices.length / 3 }, (_, t) => vec3.length(areaVector(t)) / 2),
  );
  const area = areas.at(-1) ?? 0;
  const [positions, normals] = [new Float32Array(count * 3), new Float32Array(count * 3)];
  const colors = new Uint8Array(count * 3);
  for (let i = 0; i < count; i++) {
    const triangle = Math.min(bisectRight(areas, ((i + random.next()) / count) * area), areas.length - 1);
    const [root, share] = [Math.sqrt(random.next()), random.next()];
    const weights = [1 - root, root * (1 - share), root * share];
    for (let axis = 0; axis < 3; axis++) {
      const blend = (values: ArrayLike<number>): number =>
        weights.reduce(
          (sum, weight, k) => sum + weight * values[mesh.indices[triangle * 3 + k] * 3 + axis],
          0,
        );
      positions[i * 3 + axis] = blend(mesh.positions);
      colors[i * 3 + axis] = Math.round(blend(mesh.colors));
    }
    // wgpu-matrix's normalize gives zero below 1e-5, which a millimetre triangle's area vector is.
    const normal = areaVector(triangle);
    normals.set(vec3.divScalar(normal, vec3.length(normal) || 1), i * 3);
  }
  return { positions, normals, colors, area };
}
