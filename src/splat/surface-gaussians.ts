import type { Mesh } from "../geometry/mesh.ts";
import type { Random } from "../geometry/random.ts";
import { type SurfaceSamples, sampleSurface } from "../geometry/sample-surface.ts";
import { fromAxes, quat, type Vec3, vec3 } from "../geometry/transform.ts";
import type { Gaussian } from "./gaussians.ts";

const SAMPLES_PER_PATCH = 16;
/** Widens each Gaussian past its patch's own spread, just enough that neighbours leave no gap. */
const OVERLAP = 1.8;

export interface SurfaceGaussians {
  /** Flat, with the third axis along the normal. Neighbours in the list are neighbours on the surface. */
  gaussians: Gaussian[];
  /** The side of a square with a patch's mean area. */
  spacing: number;
}

/** Cuts a surface into `count` flat patches of about equal area, and fits an opaque Gaussian to each. */
export function surfaceGaussians(mesh: Mesh, count: number, random: Random): SurfaceGaussians {
  const samples = sampleSurface(mesh, count * SAMPLES_PER_PATCH, random);
  const spacing = Math.sqrt(samples.area / count);
  // With normals counted as lengths, a patch parts at a crease, or between the two sides of a board.
  const features = [samples.positions, samples.normals.map((value) => value * spacing)];
  const gaussians: Gaussian[] = [];
  const cut = (members: Uint32Array, patches: number): void => {
    if (patches === 1) {
      gaussians.push(fitPatch(samples, members));
      return;
    }
    const middle = partition(members, features);
    const share = Math.round((patches * middle) / members.length);
    const before = Math.min(Math.max(share, 1, patches - members.length + middle), patches - 1, middle);
    cut(members.subarray(0, middle), before);
    cut(members.subarray(middle), patches - before);
  };
  cut(
    Uint32Array.from({ length: count * SAMPLES_PER_PATCH }, (_, i) => i),
    count,
  );
  return { gaussians, spacing };
}

/** Moves to the front the members that are under the mean of the feature that varies most, and counts them. */
function partition(members: Uint32Array, features: Float32Array[]): number {
  let widest = { values: features[0], axis: 0, mean: 0, spread: -1 };
  for (const values of features) {
    meanOf(values, members).forEach((mean, axis) => {
      let spread = 0;
      for (let i = 0; i < members.length; i++) spread += (values[members[i] * 3 + axis] - mean) ** 2;
      if (spread > widest.spread) widest = { values, axis, mean, spread };
    });
  }
  let count = 0;
  for (let i = 0; i < members.length; i++) {
    const member = members[i];
    if (widest.values[member * 3 + widest.axis] >= widest.mean) continue;
    members[i] = members[count];
    members[count++] = member;
  }
  return Math.min(Math.max(count, 1), members.length - 1);
}

function meanOf(triples: ArrayLike<number>, members: Uint32Array): Vec3 {
  let [x, y, z] = [0, 0, 0];
  for (let i = 0; i < members.length; i++) {
    x += triples[members[i] * 3];
    y += triples[members[i] * 3 + 1];
    z += triples[members[i] * 3 + 2];
  }
  return [x / members.length, y / members.length, z / members.length];
}

function fitPatch({ positions, normals, colors }: SurfaceSamples, members: Uint32Array): Gaussian {
  const mean = meanOf(positions, members);
  const facing = meanOf(normals, members);
  // Normals cancel where a patch wraps a thin rod; one of them is then as good as any.
  const normal = vec3.normalize(vec3.length(facing) > 0.1 ? facing : meanOf(normals, members.subarray(0, 1)));
  const u = vec3.normalize(vec3.cross(normal, Math.abs(normal[0]) < 0.7 ? [1, 0, 0] : [0, 1, 0]));
  const v = vec3.cross(normal, u);
  let [uu, uv, vv] = [0, 0, 0];
  for (const member of members) {
    const offset = mean.map((value, axis) => positions[member * 3 + axis] - value);
    const [a, b] = [vec3.dot(offset, u), vec3.dot(offset, v)];
    uu += a * a;
    uv += a * b;
    vv += b * b;
  }
  const [middle, gap] = [(uu + vv) / 2, Math.hypot((uu - vv) / 2, uv)];
  const deviation = (sum: number): number => OVERLAP * Math.sqrt(Math.max(sum, 0) / members.length);
  return {
    mean,
    opacity: 1,
    rotation: quat.rotateZ(quat.fromMat(fromAxes(u, v, normal)), Math.atan2(2 * uv, uu - vv) / 2),
    scale: [deviation(middle + gap), deviation(middle - gap), 0],
    color: vec3.divScalar(meanOf(colors, members), 255),
  };
}
