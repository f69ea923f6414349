import { cumsum, mean } from "d3-array";
import indexWgsl from "#shaders/gpu/index.wgsl?raw";
import coverWgsl from "#shaders/metrics/cover-samples.wgsl?raw";
import gaussianWgsl from "#shaders/splat/gaussian.wgsl?raw";
import { boxAround, boxCorners } from "../geometry/box.ts";
import { Kernel } from "../gpu/kernel.ts";
import type { Scope } from "../gpu/scope.ts";
import type { GaussianMap } from "../mapping/gaussian-map.ts";

/** A Gaussian covers the surface within `reach` of its centre, if it is this opaque and no standard deviation is this large. */
export const COVERING = { reach: 0.05, minOpacity: 0.3, maxSize: 0.15 };
const CELL = 2 * COVERING.reach;
/** Cells wrap round into this many buckets along each axis, as in `cover-samples.wgsl`. */
const BUCKETS = 64;

const cover = new Kernel("metrics/cover-samples", [indexWgsl, gaussianWgsl, coverWgsl]);

/** A measure of the share of some points that a map covers, quick enough to plot as it grows. */
export function coverageOf(scope: Scope, samples: Float32Array): (map: GaussianMap) => Promise<number> {
  const { gpu } = scope;
  const entries: [bucket: number, sample: number][] = [];
  const counts = new Uint32Array(BUCKETS ** 3 + 1);
  for (let sample = 0; sample < samples.length / 3; sample++) {
    const corners = boxCorners(boxAround([...samples.subarray(sample * 3, sample * 3 + 3)], COVERING.reach));
    const [x, y, z] = [0, 1, 2].map(
      (axis) => (corner: number) => Math.floor(corners[corner * 3 + axis] / CELL) & (BUCKETS - 1),
    );
    for (let corner = 0; corner < 8; corner++) {
      const bucket = x(corner) + BUCKETS * (y(corner) + BUCKETS * z(corner));
      entries.push([bucket, sample]);
      counts[bucket + 1]++;
    }
  }
  const bindings = {
    samples: scope.upload(samples),
    starts: scope.upload(Uint32Array.from(cumsum(counts))),
    listed: scope.upload(
      Uint32Array.from(
        entries.sort(([a], [b]) => a - b),
        ([, sample]) => sample,
      ),
    ),
    covered: scope.buffer((samples.length / 3) * 4),
  };
  return async ({ buffers, count }) => {
    gpu.clear(bindings.covered);
    gpu.dispatch(cover, { ...bindings, ...buffers, params: { ...COVERING, cell: CELL, count } }, count);
    return mean(new Uint32Array(await gpu.read(bindings.covered, (samples.length / 3) * 4))) ?? 0;
  };
}
