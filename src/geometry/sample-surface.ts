import { cumsum } from "d3-array";
import { type Mesh, texelAt } from "./mesh.ts";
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
  const areas = runningAreas(mesh);
  const area = areas.at(-1) ?? 0;
  const [positions, normals] = [new Float32Array(count * 3), new Float32Array(count * 3)];
  const colors = new Uint8Array(count * 3);
  const { indices, texture } = mesh;
  let [triangle, normal, root, share] = [-1, [0, 0, 0], 0, 0];
  const blend = (values: ArrayLike<number>, width: number, axis: number): number =>
    (1 - root) * values[indices[triangle * 3] * width + axis] +
    root * (1 - share) * values[indices[triangle * 3 + 1] * width + axis] +
    root * share * values[indices[triangle * 3 + 2] * width + axis];
  for (let i = 0; i < count; i++) {
    const along = ((i + random.next()) / count) * area;
    let next = Math.max(triangle, 0);
    while (next < areas.length - 1 && areas[next] <= along) next++;
    if (next !== triangle) {
      triangle = next;
      // wgpu-matrix's normalize gives zero below 1e-5, which a millimetre triangle's area vector is.
      const vector = areaVector(mesh, triangle);
      normal = vec3.divScalar(vector, vec3.length(vector) || 1);
    }
    root = Math.sqrt(random.next());
    share = random.next();
    const texel = texture && texelAt(texture, [blend(texture.uvs, 2, 0), blend(texture.uvs, 2, 1)]);
    for (let k = 0; k < 3; k++) {
      positions[i * 3 + k] = blend(mesh.positions, 3, k);
      colors[i * 3 + k] = texel ? texel[k] : Math.round(blend(mesh.colors, 3, k));
      normals[i * 3 + k] = normal[k];
    }
  }
  return { positions, normals, colors, area };
}

export function surfaceArea(mesh: Mesh): number {
  return runningAreas(mesh).at(-1) ?? 0;
}

function runningAreas(mesh: Mesh): Float64Array {
  return cumsum(
    Array.from({ length: mesh.indices.length / 3 }, (_, triangle) => vec3.length(areaVector(mesh, triangle))),
  );
}

function areaVector({ positions, indices }: Mesh, triangle: number): Vec3 {
  const [a, b, c] = [0, 1, 2].map((k) => {
    const first = indices[triangle * 3 + k] * 3;
    return [positions[first], positions[first + 1], positions[first + 2]];
  });
  return vec3.scale(vec3.cross(vec3.subtract(b, a), vec3.subtract(c, a)), 0.5);
}
