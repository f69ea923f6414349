import { FrameStack, MAX_STACK_PIXELS } from "../frames/frame-stack.ts";
import type { Scope } from "../gpu/scope.ts";
import { type Capture, CaptureError, type LoadedImage } from "./capture.ts";
import { badPosesNote } from "./check/check-capture.ts";
import { findStrayFrames } from "./check/find-stray-frames.ts";
import { thumbnailOf } from "./check/thumbnail.ts";
import { farthestFirst } from "./farthest-first.ts";
import { loadPhotos } from "./load-photos.ts";
import { mapAhead } from "./map-ahead.ts";

const MAX_FRAME_PIXELS = 640 * 480;
/** However small they are. Several stages compare every frame with every other. */
const MAX_FRAMES_USED = 1000;

export interface LoadOptions {
  signal?: AbortSignal;
  onProgress?(fraction: number): void;
  /** For all frames together. */
  maxPixels?: number;
  /** Whether to keep, for textures, colour that is sharper than the depth. */
  photos?: boolean;
}

export interface LoadedFrames {
  stack: FrameStack;
  /** Each stack frame's position in `Capture.frames`, ascending. */
  indices: number[];
  /** The names of the frames that were left out for their poses. */
  badPoses: string[];
  /** In addition to the capture's own. */
  notes: string[];
}

/** Decodes a capture onto the GPU: all of it, or as many frames as fit, spread by pose. */
export async function loadFrames(
  scope: Scope,
  { frames, name }: Capture,
  { signal, onProgress, maxPixels = MAX_STACK_PIXELS, photos }: LoadOptions = {},
): Promise<LoadedFrames> {
  let loaded: [number, LoadedImage][] = [];
  let pixels = 0;
  const path = frames.map((frame) => frame.worldFromCamera);
  const order = farthestFirst(path);
  for await (const [index, image] of mapAhead(order, (i) => frames[i].load(MAX_FRAME_PIXELS))) {
    signal?.throwIfAborted();
    pixels += image.depth.length;
    if (pixels > maxPixels || loaded.length === MAX_FRAMES_USED) break;
    loaded.push([index, image]);
    onProgress?.(Math.max(loaded.length / Math.min(frames.length, MAX_FRAMES_USED), pixels / maxPixels));
  }
  if (!loaded.some(([, image]) => image.depth.some(Boolean))) {
    throw new CaptureError(`${name} has no measured depth: it is unknown in every pixel of every frame.`);
  }
  const subset = `${loaded.length} of the ${frames.length} frames are used, spread by pose: a run takes no more.`;
  const notes = loaded.length < frames.length ? [subset] : [];
  loaded.sort(([a], [b]) => a - b);
  const strays = findStrayFrames(
    loaded.map(([, image]) => thumbnailOf(image)),
    loaded.map(([index]) => index),
    path,
  );
  const badPoses = strays.map((i) => frames[loaded[i][0]].name);
  loaded = loaded.filter((_, i) => !strays.includes(i));
  const cameras = loaded.map(([, image]) => image.camera);
  const stack = new FrameStack(scope, cameras);
  for (const [i, [, image]] of loaded.entries()) await stack.write(i, image);
  if (photos) {
    const sources = loaded.map(([index, { photoWidth }]) => ({ frame: frames[index], photoWidth }));
    await loadPhotos(scope, stack, sources, maxPixels, signal);
  }
  await scope.gpu.finish();
  onProgress?.(1);
  return {
    stack,
    indices: loaded.map(([index]) => index),
    badPoses,
    notes: [...notes, ...badPosesNote(badPoses)],
  };
}
