import { type Box, boxAround } from "../geometry/box.ts";
import { cameraPosition } from "../geometry/camera.ts";
import type { Random } from "../geometry/random.ts";
import { PrefixSum } from "../gpu/scan.ts";
import type { FrameRef } from "../mapping/gaussian-map.ts";
import { wordCount, wordsIn } from "../mapping/voxel-grid.ts";
import { SENSING_METRES, SHARP_METRES, type VoxelMap } from "../mapping/voxel-map.ts";
import { KERNELS } from "./kernels.ts";
import { TARGET_FLOATS, type Target, unpackTargets } from "./target.ts";

/** For unknown voxels and for blurred surfaces: from how far a view settles one, and what its area counts for. */
const RANGES = [0.9 * SENSING_METRES, 0.8 * SHARP_METRES];
const WEIGHTS = [1, 0.12];

/** An even sample of the edge of the known space within a box. Each target stands for its share of the area. */
export function sampleFrontier(
  { gpu, grid, voxels }: VoxelMap,
  box: Box,
  samples: number,
  random: Random,
): Promise<Target[]> {
  return gpu.scoped(async (scope) => {
    const region = { grid, ...wordsIn(grid, box) };
    const words = wordCount({ size: region.words });
    if (words === 0) return [];
    const ends = scope.buffer(words * 4);
    gpu.dispatch(KERNELS.countFrontier, { voxels, ends, params: region }, words);
    const total = await new PrefixSum(scope, words).scanToTotal(ends, words);
    const count = Math.min(total, samples);
    const targets = scope.buffer(samples * TARGET_FLOATS * 4);
    const params = {
      ...region,
      total,
      count,
      ranges: RANGES,
      weights: WEIGHTS,
      seed: random.integer(0, 2 ** 30),
    };
    gpu.dispatch(KERNELS.sampleFrontier, { voxels, ends, targets, params }, count);
    return unpackTargets(new Float32Array(await gpu.read(targets, count * TARGET_FLOATS * 4)));
  });
}

/** Retires the frontier that a frame should have settled and did not, so that no window or hole holds the agent. */
export function giveUpUnsettled({ gpu, grid, voxels }: VoxelMap, { stack, frame }: FrameRef): Promise<void> {
  return gpu.scoped(async (scope) => {
    const region = wordsIn(grid, boxAround(cameraPosition(stack.cameras[frame]), SENSING_METRES));
    const words = wordCount({ size: region.words });
    const params = { frame: stack.uniformOf(frame), grid, ...region, ranges: RANGES };
    const bindings = { voxels, rewritten: voxels, ends: scope.buffer(words * 4), params };
    for (const kernel of [KERNELS.findUnsettled, KERNELS.giveUp]) gpu.dispatch(kernel, bindings, words);
  });
}
