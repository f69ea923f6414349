import { FrameStack } from "../frames/frame-stack.ts";
import { resized } from "../geometry/camera.ts";
import type { Scope } from "../gpu/scope.ts";
import { KERNELS } from "./kernels.ts";

/** The frames, made smaller by the least whole factor that leaves each at most `maxPixels`. */
export function shrinkFrames(scope: Scope, large: FrameStack, maxPixels: number): FrameStack {
  const factor = Math.ceil(Math.sqrt((large.maxSize[0] * large.maxSize[1]) / maxPixels));
  const cameras = large.cameras.map((camera) => {
    const [width, height] = [camera.width, camera.height].map((side) =>
      Math.max(1, Math.floor(side / factor)),
    );
    return resized({ ...camera, width: width * factor, height: height * factor }, width, height);
  });
  const stack = new FrameStack(scope, cameras);
  const { frames: largeFrames, pixels: largePixels, colors: largeColors } = large.buffers;
  const bindings = { ...stack.buffers, largeFrames, largePixels, largeColors, params: { factor } };
  scope.gpu.dispatch(KERNELS.shrinkFrames, bindings, [...stack.maxSize, cameras.length]);
  return stack;
}

/** A copy of the stack's `pixels` with a depth everywhere, to seed windows, dark things and far walls at. */
export function guessDepth(scope: Scope, stack: FrameStack): GPUBuffer {
  const guessed = scope.buffer(stack.pixelCount * 4);
  scope.gpu.dispatch(KERNELS.guessDepth, { ...stack.buffers, guessed }, [
    ...stack.maxSize,
    stack.cameras.length,
  ]);
  return guessed;
}
