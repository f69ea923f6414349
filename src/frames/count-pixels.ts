import censusWgsl from "#shaders/frames/census.wgsl?raw";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import { Kernel } from "../gpu/kernel.ts";
import type { Scope } from "../gpu/scope.ts";
import type { FrameStack } from "./frame-stack.ts";
import { ID_COUNT } from "./renumber.ts";

export interface Census {
  /** Those in the masks, rising. */
  ids: number[];
  /** For every id, its pixels and those of them that have depth. `counts` holds the same on the GPU. */
  pixelCounts: Uint32Array;
  counts: GPUBuffer;
}

const kernel = new Kernel("frames/census", [frameWgsl, censusWgsl]);

export async function countPixels(scope: Scope, stack: FrameStack): Promise<Census> {
  const counts = scope.buffer(ID_COUNT * 8);
  stack.gpu.dispatch(kernel, { ...stack.buffers, counts }, [stack.maxSize[1], stack.cameras.length]);
  const pixelCounts = new Uint32Array(await stack.gpu.read(counts));
  const ids: number[] = [];
  for (let id = 1; id < ID_COUNT; id++) if (pixelCounts[id * 2] > 0) ids.push(id);
  return { ids, pixelCounts, counts };
}

export function idsIn(stack: FrameStack): Promise<number[]> {
  return stack.gpu.scoped(async (scope) => (await countPixels(scope, stack)).ids);
}

/** The id after the highest, or once that is the last there is, the lowest that is free. */
export function freeId(taken: readonly number[]): number {
  const next = Math.max(0, ...taken) + 1;
  if (next < ID_COUNT) return next;
  let id = 1;
  while (taken.includes(id)) id++;
  return id;
}
