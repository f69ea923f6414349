import { mean, range } from "d3-array";
import { Vector3 } from "three";
import type { MeshBVH } from "three-mesh-bvh";
import type { Mesh } from "../geometry/mesh.ts";
import { Random } from "../geometry/random.ts";
import { sampleSurface } from "../geometry/sample-surface.ts";
import { distanceTo } from "../geometry/triangle-tree.ts";
import { GAUSSIAN_FLOATS } from "../splat/gaussians.ts";
import { COVERING } from "./map-coverage.ts";
import { nearestAmong } from "./nearest-point.ts";

/** Mean distances, in metres. */
export interface GeometryFigures {
  /** From every Gaussian's centre to the true surface. */
  accuracy: number;
  /** The paper's: from only the centres that are nearest some sample of the whole mesh, to the nearest of those samples. */
  accuracyByPaper: number;
  /** From the surface that can be seen to the nearest centre that counts for coverage. */
  completion: number;
}

const PAPER_SAMPLES = 200_000;
/** The paper's mean is over all of its samples. Every tenth is enough. */
const PAPER_STRIDE = 10;
/** Nearly every centre is this near, and a bounded search is many times quicker. */
const NEAR_METRES = 0.005;

export function compareWithSurface(
  gaussians: Float32Array,
  { surface, tree, visible }: { surface: Mesh; tree: MeshBVH; visible: Float32Array },
): GeometryFigures {
  const point = new Vector3();
  const meanOver = (firsts: number[], values: Float32Array, distance: () => number): number =>
    mean(firsts, (first) => point.fromArray(values, first) && distance()) ?? 0;
  const centresOf = (firsts: number[]): Float32Array =>
    new Float32Array(firsts.length * 3).map((_, i) => gaussians[firsts[Math.floor(i / 3)] + (i % 3)]);
  const all = range(0, gaussians.length, GAUSSIAN_FLOATS);
  const covering = all.filter(
    (first) =>
      gaussians[first + 3] > COVERING.minOpacity &&
      Math.max(gaussians[first + 8], gaussians[first + 9], gaussians[first + 10]) < COVERING.maxSize,
  );
  const whole = sampleSurface(surface, PAPER_SAMPLES, new Random(0)).positions;
  const [nearestSample, nearestCentre, nearestCovering] = [whole, centresOf(all), centresOf(covering)].map(
    nearestAmong,
  );
  return {
    accuracy: meanOver(all, gaussians, () => {
      const near = distanceTo(tree, point, NEAR_METRES);
      return near < NEAR_METRES ? near : distanceTo(tree, point);
    }),
    accuracyByPaper: meanOver(range(0, whole.length, 3 * PAPER_STRIDE), whole, () => {
      const centre = nearestCentre(point);
      return centre.distanceTo(nearestSample(centre));
    }),
    completion: meanOver(range(0, visible.length, 3), visible, () =>
      point.distanceTo(nearestCovering(point)),
    ),
  };
}
