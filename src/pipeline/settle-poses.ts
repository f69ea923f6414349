import type { FrameStack } from "../frames/frame-stack.ts";
import { refinePoses } from "../frames/refine-poses.ts";
import { measureReliability, weighPixels } from "../surface/measurements.ts";
import { samplePoints } from "./sample-points.ts";

/** Frames that see past each other's points more often than this would carve thin parts away. */
const HARMFUL_MISS_RATE = 0.02;
const POINTS = 12_000;

/**
 * Takes out drift that would do harm, and gives the mean move in metres. Smaller errors average out in fusion, and
 * there the user's poses are kept: objects must fit the frames as the user has them.
 */
export async function settlePoses(stack: FrameStack, signal?: AbortSignal): Promise<number> {
  const { positions } = await samplePoints(stack, POINTS);
  const { missRate } = await stack.gpu.scoped((scope) =>
    measureReliability(stack, weighPixels(scope, stack), { id: 0, points: positions }),
  );
  return missRate > HARMFUL_MISS_RATE ? refinePoses(stack, signal) : 0;
}
