import { mean } from "d3-array";
import type { FrameStack } from "../../frames/frame-stack.ts";
import type { Scope } from "../../gpu/scope.ts";
import type { Body } from "./body.ts";
import type { Crop } from "./choose-crops.ts";
import { boundMask, MAX_CROP_SIDE, measureMask, NO_OBJECT, packCrops } from "./kernels.ts";

/** A crop that the loss can be taken on. */
export interface Target extends Crop {
  source: number;
  frameWidth: number;
  firstTarget: number;
  weight: number;
}

export interface Targets {
  /** In the shape that the crops came in. */
  groups: Target[][];
  /** Each pixel's signed distance to its crop's mask. */
  distances: GPUBuffer;
}

/** Measures the masks of groups of crops. A group's crops share a weight, so a glimpse counts for little. */
export async function prepareTargets(
  scope: Scope,
  stack: FrameStack,
  bodies: readonly Body[],
  crops: readonly Crop[][],
): Promise<Targets> {
  const { gpu } = scope;
  let pixelCount = 0;
  const groups = crops.map((group) =>
    group.map((crop): Target => {
      const frameWidth = stack.cameras[crop.frame].width;
      const source = stack.firstPixels[crop.frame] + crop.corner[1] * frameWidth + crop.corner[0];
      const firstTarget = pixelCount;
      pixelCount += crop.size[0] * crop.size[1];
      return { ...crop, source, frameWidth, firstTarget, weight: 0 };
    }),
  );
  const objectOfId = new Uint32Array(2 ** 16).fill(NO_OBJECT);
  for (const [object, { id }] of bodies.entries()) objectOfId[id] = object;
  const distances = scope.buffer(pixelCount * 4);

  await gpu.scoped(async (scratch) => {
    const all = groups.flat();
    const bindings = {
      ...stack.buffers,
      distances,
      crops: scratch.upload(packCrops(all)),
      objectOfId: scratch.upload(objectOfId),
      blocks: scratch.buffer(pixelCount * 4),
      maskAreas: scratch.buffer(all.length * 4),
    };
    for (const kernel of [boundMask, measureMask]) {
      gpu.dispatch(kernel, bindings, [MAX_CROP_SIDE, MAX_CROP_SIDE, all.length]);
      gpu.submit();
    }
    const areas = [...new Uint32Array(await gpu.read(bindings.maskAreas))];
    for (const group of groups) {
      const area = Math.max(1, mean(areas.splice(0, group.length)) ?? 0);
      for (const target of group) target.weight = 1 / area;
    }
  });
  return { groups, distances };
}
