import { cumsum } from "d3-array";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import runsWgsl from "#shaders/segmentation/runs.wgsl?raw";
import { CaptureError } from "../capture/capture.ts";
import type { FrameStack } from "../frames/frame-stack.ts";
import { renumber } from "../frames/renumber.ts";
import { Kernel } from "../gpu/kernel.ts";
import { borrowIds } from "./borrow-ids.ts";
import type { FrameMask } from "./frame-mask.ts";

/** A capture's masks and names as the user left them. It is plain data, and small enough to keep one an edit. */
export interface Corrections {
  /** Of every object. It is empty where there is none. */
  names: Record<number, string>;
  /** By the frame's name, in the frames' order. */
  masks: Map<string, FrameMask>;
}

const [encode, decode] = ["encode", "decode"].map(
  (entry) => new Kernel(`segmentation/runs/${entry}`, [frameWgsl, runsWgsl], entry),
);

export function readMasks(stack: FrameStack, frameNames: readonly string[]): Promise<Corrections["masks"]> {
  const [{ gpu, cameras }, keys] = [stack, keysOf(frameNames)];
  return gpu.scoped(async (scope) => {
    const run = (cursors: GPUBuffer, runCount: number): GPUBuffer => {
      const runs = scope.buffer(runCount * 8);
      gpu.dispatch(encode, { ...stack.buffers, cursors, runs, params: { runCount } }, [
        stack.maxSize[1],
        cameras.length,
      ]);
      return runs;
    };
    const counts = scope.buffer(cameras.length * 4);
    run(counts, 0);
    const starts = Uint32Array.from(
      cumsum([0, ...new Uint32Array(await gpu.read(counts, cameras.length * 4))]),
    );
    const runs = new Uint32Array(await gpu.read(run(scope.upload(starts), starts[cameras.length])));
    return new Map(
      cameras.map(({ width, height }, i) => [
        keys[i],
        { width, height, runs: runs.slice(2 * starts[i], 2 * starts[i + 1]) },
      ]),
    );
  });
}

/** Replaces the frames' ids, and returns a note. A frame that was not there to be corrected takes the others' ids. */
export async function applyCorrections(
  stack: FrameStack,
  frameNames: readonly string[],
  { masks }: Corrections,
): Promise<string> {
  const [{ gpu, cameras }, keys] = [stack, keysOf(frameNames)];
  await renumber(stack, () => 0);
  await gpu.scoped(async (scope) => {
    const corrected = [...cameras.keys()].filter((frame) => {
      const mask = masks.get(keys[frame]);
      if (mask?.width !== cameras[frame].width || mask.height !== cameras[frame].height) return false;
      const params = { frame, runCount: mask.runs.length / 2 };
      gpu.dispatch(decode, { ...stack.buffers, runs: scope.upload(mask.runs), params }, params.runCount);
      return true;
    });
    if (corrected.length === 0)
      throw new CaptureError("The corrections were made on other frames than these.");
    if (corrected.length === cameras.length) return;
    const lender = { cameras, buffers: { ...stack.buffers, pixels: scope.copy(stack.buffers.pixels) } };
    for (const frame of cameras.keys())
      if (!corrected.includes(frame)) borrowIds(scope, stack, frame, lender, corrected);
  });
  return "The objects are as you corrected them.";
}

/** A rig's cameras may name their frames alike. */
function keysOf(frameNames: readonly string[]): string[] {
  const counts = new Map<string, number>();
  return frameNames.map((name) => {
    const earlier = counts.get(name) ?? 0;
    counts.set(name, earlier + 1);
    return `${name} ${earlier}`;
  });
}
