import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import vertexWgsl from "#shaders/geometry/vertex.wgsl?raw";
import hashWgsl from "#shaders/gpu/hash.wgsl?raw";
import sampleWgsl from "#shaders/pipeline/sample-points.wgsl?raw";
import type { FrameStack } from "../frames/frame-stack.ts";
import { unpackVertices } from "../geometry/pack-vertices.ts";
import { Kernel } from "../gpu/kernel.ts";
import type { Survey } from "./scene.ts";

const MAX_POINTS = 200_000;
/** Of the frames' pixels, so that a small capture's points are not mostly repeats. */
const MAX_SHARE = 0.25;

const kernel = new Kernel("pipeline/sample-points", [hashWgsl, frameWgsl, vertexWgsl, sampleWgsl]);

/** A sample of the measured points, to show the capture by. */
export function samplePoints(stack: FrameStack, most = MAX_POINTS): Promise<Survey["points"]> {
  const { gpu } = stack;
  return gpu.scoped(async (scope) => {
    const perFrame = Math.ceil(Math.min(most, stack.pixelCount * MAX_SHARE) / stack.cameras.length);
    const count = perFrame * stack.cameras.length;
    const buffers = { points: scope.buffer(count * 16), ids: scope.buffer(count * 4) };
    gpu.dispatch(kernel, { ...stack.buffers, ...buffers, params: { perFrame } }, [
      perFrame,
      stack.cameras.length,
    ]);
    const { positions, colors, flags } = unpackVertices(await gpu.read(buffers.points, count * 16));
    const ids = new Uint32Array(await gpu.read(buffers.ids, count * 4));
    const hasDepth = (_: number, i: number): boolean => flags[Math.floor(i / 3)] === 1;
    return {
      positions: positions.filter(hasDepth),
      colors: colors.filter(hasDepth),
      ids: Uint16Array.from(ids).filter((_, i) => flags[i] === 1),
    };
  });
}
