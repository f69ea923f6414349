import type { Mesh } from "../geometry/mesh.ts";
import type { Random } from "../geometry/random.ts";
import { type SurfaceSamples, sampleSurface } from "../geometry/sample-surface.ts";
import { fromAxes, quat, type Vec3, vec3 } from "../geometry/transform.ts";
import type { Gaussian } from "./gaussians.ts";

const SAMPLES_PER_PATCH = 16;
/** Widens each Gaussian past its patch's own spread, just enough that neighbours leave no gap. */
const OVERLAP = 1.8;
/** So many of a large piece's samples tell where to cut it. */
const MOST_JUDGED = 64;

export interface SurfaceGaussians {
  /** Flat, with the third axis along the normal. Neighbours in the list are neighbours on the surface. */
  gaussians: Gaussian[];
  /** The side of a square with a patch's mean area. */
  spacing: number;
}

/**
 * Cuts a surface into `count` flat patches of about equal area, and fits an opaque Gaussian to each. The middle of a
 * curved patch lies under the surface, so with `onSurface` its nearest sample takes its place.
 */
export function surfaceGaussians(
  mesh: Mesh,
  count: number,
  random: Random,
  { onSurface = false } = {},
): SurfaceGaussians {
  const samples = sampleSurface(mesh, count * SAMPLES_PER_PATCH, random);
  const spacing = Math.sqrt(samples.area / count);
  // With normals counted as lengths, a patch parts at a crease, or between the two sides of a board.
  const features = [samples.positions, new Float32Array(samples.normals.length)];
  for (let i = 0; i < samples.normals.length; i++) features[1][i] = samples.normals[i] * spacing;
  const gaussians: Gaussian[] = [];
  const cut = (members: Uint32Array, patches: number): void => {
    if (patches === 1) {
      const gaussian = fitPatch(samples, members);
      if (onSurface) gaussian.mean = nearestOf(samples.positions, members, gaussian.mean);
      gaussians.push(gaussian);
      return;
    }
    const middle = partition(members, features);
    const share = Math.round((patches * middle) / members.length);
    const before = Math.min(Math.max(share, 1, patches - members.length + middle), patches - 1, middle);
    cut(members.subarray(0, middle), before);
    cut(members.subarray(middle), patches - before);
  };
  cut(
    new Uint32Array(count * SAMPLES_PER_PATCH).map((_, i) => i),
    count,
  );
  return { gaussians, spacing };
}

/** Moves to the front the members that are under the mean of the feature that varies most, and counts them. */
function partition(members: Uint32Array, features: Float32Array[]): number {
  const { values, axis, mean } = widestFeature(members, features);
  let count = 0;
  for (let i = 0; i < members.length; i++) {
    const member = members[i];
    if (values[member * 3 + axis] >= mean) continue;
    members[i] = members[count];
    members[count++] = member;
  }
  return Math.min(Math.max(count, 1), members.length - 1);
}

function widestFeature(
  members: Uint32Array,
  features: Float32Array[],
): { values: Float32Array; axis: number; mean: number } {
  const stride = Math.ceil(members.length / MOST_JUDGED);
  const judged = Math.ceil(members.length / stride);
  let [widest, widestSpread] = [{ values: features[0], axis: 0, mean: 0 }, -1];
  for (const values of features) {
    for (let axis = 0; axis < 3; axis++) {
      const first = values[members[0] * 3 + axis];
      let sum = 0;
      let squares = 0;
      for (let i = 0; i < members.length; i += stride) {
        const offset = values[members[i] * 3 + axis] - first;
        sum += offset;
        squares += offset * offset;
      }
      const spread = squares - (sum * sum) / judged;
      if (spread <= widestSpread) continue;
      widest = { values, axis, mean: first + sum / judged };
      widestSpread = spread;
    }
  }
  return widest;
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

function nearestOf(points: Float32Array, members: Uint32Array, to: Vec3): Vec3 {
  let [nearest, least] = [0, Infinity];
  for (let i = 0; i < members.length; i++) {
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) squared += (points[members[i] * 3 + axis] - to[axis]) ** 2;
    if (squared >= least) continue;
    nearest = members[i] * 3;
    least = squared;
  }
  return [points[nearest], points[nearest + 1], points[nearest + 2]];
}

function fitPatch({ positions, normals, colors }: SurfaceSamples, members: Uint32Array): Gaussian {
  const mean = meanOf(positions, members);
  const facing = meanOf(normals, members);
  // Normals cancel where a patch wraps a thin rod; one of them is then as good as any.
  const normal = vec3.normalize(vec3.length(facing) > 0.1 ? facing : meanOf(normals, members.subarray(0, 1)));
  const u = vec3.normalize(vec3.cross(normal, Math.abs(normal[0]) < 0.7 ? [1, 0, 0] : [0, 1, 0]));
  const v = vec3.cross(normal, u);
  let [uu, uv, vv] = [0, 0, 0];
  for (let i = 0; i < members.length; i++) {
    let a = 0;
    let b = 0;
    for (let axis = 0; axis < 3; axis++) {
      const offset = positions[members[i] * 3 + axis] - mean[axis];
      a += offset * u[axis];
      b += offset * v[axis];
    }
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
