import type { CaptureFrame, LoadedImage } from "../capture/capture.ts";
import { withPositionTimes } from "../capture/check/scale-capture.ts";
import { mapAhead } from "../capture/map-ahead.ts";
import { FrameStack } from "../frames/frame-stack.ts";
import { type Mat4, mat4, moveToOrigin } from "../geometry/transform.ts";
import type { Scope } from "../gpu/scope.ts";

/** The size at which pictures are matched, and depth is given. */
const FRAME_PIXELS = 320 * 240;

export async function stackPictures(
  scope: Scope,
  frames: readonly CaptureFrame[],
): Promise<{ stack: FrameStack; images: LoadedImage[] }> {
  const images: LoadedImage[] = [];
  for await (const [, image] of mapAhead(frames, (frame) => frame.load(FRAME_PIXELS))) images.push(image);
  const stack = new FrameStack(
    scope,
    images.map(({ camera }) => camera),
  );
  for (const [i, image] of images.entries()) await stack.write(i, image);
  return { stack, images };
}

/** With the first at the origin. */
export function localPoses(poses: readonly Mat4[], scale = 1): Mat4[] {
  const toOrigin = moveToOrigin(poses[0]);
  return poses.map((pose) => withPositionTimes(mat4.multiply(toOrigin, pose), scale));
}
