import { range } from "d3-array";
import applyWgsl from "#shaders/appearance/apply-gains.wgsl?raw";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import type { FrameStack } from "../frames/frame-stack.ts";
import { Kernel } from "../gpu/kernel.ts";
import { compareFrames } from "./compare-frames.ts";

const apply = new Kernel("appearance/apply-gains", [frameWgsl, applyWgsl]);

/** Scales each frame's red, green and blue so that all frames agree on the colours of `points`, which are spread over the scene. */
export function evenExposure(stack: FrameStack, points: Float32Array): Promise<void> {
  const { gpu } = stack;
  const frames = stack.cameras.length;
  return gpu.scoped(async (scope) => {
    const offsets = await compareFrames(stack, points, "color");
    const gains = Float32Array.from(
      range(frames).flatMap((frame) => [...offsets.map((byFrame) => Math.exp(-byFrame[frame])), 1]),
    );
    const bindings = { ...stack.buffers, gains: scope.upload(gains) };
    const sharper = stack.photos.scale > 1 ? [stack.photos] : [];
    for (const { buffer, scale } of [{ buffer: stack.buffers.colors, scale: 1 }, ...sharper]) {
      const extent = [...stack.maxSize.map((side) => side * scale), frames];
      gpu.dispatch(apply, { ...bindings, colors: buffer, params: { scale } }, extent);
    }
  });
}
