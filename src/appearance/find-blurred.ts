import type { FrameStack } from "../frames/frame-stack.ts";
import { compareFrames } from "./compare-frames.ts";

/** A frame is blurred if, in some direction, edges are this many times as wide as other frames show the same edges. */
const BLURRED = 1.4;

/** `points` are spread over the scene, and `typicalDepth` is in metres. */
export async function findBlurred(
  stack: FrameStack,
  points: Float32Array,
  typicalDepth: number,
): Promise<number[]> {
  const byDirection = await compareFrames(stack, points, "sharpness", typicalDepth / stack.cameras[0].fx);
  return [...stack.cameras.keys()].filter((frame) =>
    byDirection.some((logs) => logs[frame] < -Math.log(BLURRED)),
  );
}
