import { encode } from "fast-png";
import type { Capture, CaptureFrame, Channel, StoredFrame } from "../capture/capture.ts";
import { FrameStack } from "../frames/frame-stack.ts";
import { resized } from "../geometry/camera.ts";
import { type Mat4, mat4 } from "../geometry/transform.ts";
import { borrowIds } from "./borrow-ids.ts";

/** Edited frames, and where they came from. */
export interface EditedFrames {
  stack: FrameStack;
  /** Each stack frame's position in the capture's frames. */
  indices: readonly number[];
  sceneFromCapture: Mat4;
  names: Record<number, string>;
}

/** The capture with the edited ids, for `writeNative`. Frames that the stack had no room for take ids through depth. */
export function correctedCapture(capture: Capture, edited: EditedFrames): Capture {
  return {
    ...capture,
    hasMasks: true,
    masksAreFinal: true,
    instanceNames: Object.fromEntries(Object.entries(edited.names).filter(([, name]) => name)),
    frames: capture.frames.map((frame, index) => ({
      ...frame,
      // The edited ids have the capture's own ignore mask in them already.
      stored: async () => ({
        ...(await undistorted(frame)),
        keep: undefined,
        ids: await idsOf(frame, index, edited),
      }),
    })),
  };
}

async function idsOf(
  frame: CaptureFrame,
  index: number,
  { stack, indices, sceneFromCapture }: EditedFrames,
): Promise<Channel> {
  const read = async (from: FrameStack, at: number): Promise<Channel> => {
    const { camera, ids } = await from.read(at);
    return { width: camera.width, height: camera.height, values: ids };
  };
  if (indices.includes(index)) return read(stack, indices.indexOf(index));
  const image = await frame.load(stack.maxSize[0] * stack.maxSize[1]);
  const worldFromCamera = mat4.multiply(sceneFromCapture, frame.worldFromCamera);
  return stack.gpu.scoped(async (scope) => {
    const alone = new FrameStack(scope, [{ ...image.camera, worldFromCamera }]);
    await alone.write(0, image);
    borrowIds(scope, alone, 0, stack);
    return read(alone, 0);
  });
}

/** The ids were edited on a pinhole's grid, so a distorted frame is saved straightened. */
async function undistorted(frame: CaptureFrame): Promise<StoredFrame> {
  const stored = await frame.stored?.();
  if (stored && !stored.distortion) return stored;
  const { camera, depth, color } = await frame.load(Infinity);
  const { width, height } = (frame.photo && stored?.lens) || camera;
  const rgba = (await frame.photo?.(width, height)) ?? color;
  return {
    lens: resized(camera, width, height),
    color: {
      bytes: encode({ width, height, data: rgba.filter((_, i) => i % 4 < 3), channels: 3 }),
      extension: "png",
    },
    depth: { width: camera.width, height: camera.height, values: depth },
  };
}
