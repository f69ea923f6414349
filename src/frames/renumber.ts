import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import renumberWgsl from "#shaders/frames/renumber.wgsl?raw";
import { Kernel } from "../gpu/kernel.ts";
import type { FrameStack } from "./frame-stack.ts";

export const ID_COUNT = 2 ** 16;

const kernel = new Kernel("frames/renumber", [frameWgsl, renumberWgsl]);

/** Replaces every id, in one frame or in all. */
export function renumber(stack: FrameStack, newIdOf: (id: number) => number, frame?: number): Promise<void> {
  return stack.gpu.scoped(async (scope) => {
    const newIds = scope.upload(new Uint32Array(ID_COUNT).map((_, id) => newIdOf(id)));
    const extent = [...stack.maxSize, frame === undefined ? stack.cameras.length : 1];
    stack.gpu.dispatch(kernel, { ...stack.buffers, newIds, params: { firstFrame: frame ?? 0 } }, extent);
  });
}
