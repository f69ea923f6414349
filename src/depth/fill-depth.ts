import { range } from "d3-array";
import agreeWgsl from "#shaders/depth/agree.wgsl?raw";
import applyWgsl from "#shaders/depth/apply-fit.wgsl?raw";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import type { FrameStack } from "../frames/frame-stack.ts";
import { Kernel } from "../gpu/kernel.ts";
import type { FrameFit } from "./fit-frame.ts";

/** As in `agree.wgsl`. */
export const PARTNERS = 10;
const TOLERANCES = [0.06, 0.03];

const apply = new Kernel("depth/apply-fit", [frameWgsl, applyWgsl]);
const agree = new Kernel("depth/agree", [frameWgsl, agreeWgsl]);

/** Gives the stack its fitted depth, and keeps of it what the frames agree on. */
export async function fillDepth(
  stack: FrameStack,
  fits: readonly FrameFit[],
  partners: readonly number[][],
): Promise<void> {
  const { gpu, buffers, maxSize } = stack;
  for (const [frame, { prediction, power, span, line, grid }] of fits.entries()) {
    if (!line) continue;
    await gpu.scoped(async (scope) => {
      const params = { frame, power, span, line, size: [prediction.width, prediction.height] };
      const inputs = { prediction: scope.upload(prediction.values), grid: scope.upload(grid) };
      gpu.dispatch(apply, { ...buffers, ...inputs, params }, maxSize);
    });
  }
  const padded = partners.flatMap((others, frame) => range(PARTNERS).map((k) => others[k] ?? frame));
  for (const tolerance of TOLERANCES) {
    await gpu.scoped(async (scope) => {
      const inputs = { before: scope.copy(buffers.pixels), partners: scope.upload(Uint32Array.from(padded)) };
      gpu.dispatch(agree, { ...buffers, ...inputs, params: { tolerance } }, [...maxSize, fits.length]);
    });
  }
}
