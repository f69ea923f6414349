import cropWgsl from "#shaders/frames/crop.wgsl?raw";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import type { Box } from "../geometry/box.ts";
import type { Mat4 } from "../geometry/transform.ts";
import { Kernel } from "../gpu/kernel.ts";
import type { FrameStack } from "./frame-stack.ts";

const UNLIMITED = 1e30;
const EVERYWHERE: Box = { min: [-UNLIMITED, -UNLIMITED, -UNLIMITED], max: [UNLIMITED, UNLIMITED, UNLIMITED] };

const kernels = ["cut", "forget"].map(
  (entry) => new Kernel(`frames/crop ${entry}`, [frameWgsl, cropWgsl], entry),
);

/** Makes unknown what lies outside the box, or further than `range` metres from its camera. */
export function cropFrames(
  stack: FrameStack,
  boxFromWorld: Mat4,
  { min, max }: Box = EVERYWHERE,
  range = UNLIMITED,
): Promise<void> {
  return stack.gpu.scoped(async (scope) => {
    const params = { boxFromWorld, low: min, high: max, range };
    const bindings = { ...stack.buffers, params, fates: scope.buffer(2 ** 16 * 4) };
    for (const kernel of kernels)
      stack.gpu.dispatch(kernel, bindings, [...stack.maxSize, stack.cameras.length]);
  });
}
