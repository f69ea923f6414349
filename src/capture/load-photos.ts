import type { FrameStack } from "../frames/frame-stack.ts";
import type { Scope } from "../gpu/scope.ts";
import type { CaptureFrame } from "./capture.ts";
import { mapAhead } from "./map-ahead.ts";

/** Poses are seldom exact enough for more to show in a texture. */
const MAX_PHOTO_PIXELS = 1280 * 960;

/** Gives the stack its frames' colour at a whole multiple of their size, where the pictures have it and it fits. */
export async function loadPhotos(
  scope: Scope,
  stack: FrameStack,
  sources: { frame: CaptureFrame; photoWidth?: number }[],
  maxPixels: number,
  signal?: AbortSignal,
): Promise<void> {
  const { cameras, firstPixels, pixelCount, maxSize } = stack;
  const scale = Math.floor(
    Math.min(
      Math.sqrt(maxPixels / pixelCount),
      Math.sqrt(MAX_PHOTO_PIXELS / (maxSize[0] * maxSize[1])),
      ...sources.map(({ frame, photoWidth = 0 }, i) => (frame.photo ? photoWidth / cameras[i].width : 0)),
    ),
  );
  if (scale < 2) return;
  const buffer = scope.buffer(pixelCount * scale ** 2 * 4);
  const read = async (i: number): Promise<Uint8Array | undefined> =>
    sources[i].frame.photo?.(cameras[i].width * scale, cameras[i].height * scale);
  for await (const [i, photo] of mapAhead(sources.keys(), read)) {
    signal?.throwIfAborted();
    if (photo) scope.gpu.write(buffer, photo, firstPixels[i] * scale ** 2 * 4);
  }
  stack.photos = { buffer, scale };
}
