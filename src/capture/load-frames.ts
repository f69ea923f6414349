import { FrameStack, MAX_STACK_PIXELS } from "../frames/frame-stack.ts";
import { type Mat4, mat4, vec3 } from "../geometry/transform.ts";
import type { Scope } from "../gpu/scope.ts";
import { type Capture, CaptureError, type LoadedImage } from "./capture.ts";
import { badPosesNote } from "./check/check-capture.ts";
import { findStrayFrames } from "./check/find-stray-frames.ts";
import { thumbnailOf } from "./check/thumbnail.ts";
import { loadPhotos } from "./load-photos.ts";
import { mapAhead } from "./map-ahead.ts";

const MAX_FRAME_PIXELS = 640 * 480;
/** Two cameras differ by how far apart they are, and how far apart the points this far ahead of them. */
const LOOK_AHEAD_METRES = 2;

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
    if (pixels > maxPixels) break;
    loaded.push([index, image]);
    onProgress?.(Math.max(loaded.length / frames.length, pixels / maxPixels));
  }
  if (!loaded.some(([, image]) => image.depth.some(Boolean))) {
    throw new CaptureError(`${name} has no measured depth: it is unknown in every pixel of every frame.`);
  }
  const subset = `${loaded.length} of the ${frames.length} frames are used, spread by pose: no more fit on the GPU.`;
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
    await loadPhotos(scope, stack, sources, signal);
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

/** Every index, each the least like all before it, so that any first few cover the capture. */
export function* farthestFirst(poses: readonly Mat4[]): Generator<number> {
  const views = poses.map((pose) => [
    ...mat4.getTranslation(pose),
    ...vec3.transformMat4([0, 0, LOOK_AHEAD_METRES], pose),
  ]);
  const gaps = views.map(() => Infinity);
  for (let count = 0, next = 0; count < views.length; count++) {
    yield next;
    const taken = views[next];
    gaps[next] = -1;
    views.forEach((view, i) => {
      gaps[i] = Math.min(gaps[i], Math.hypot(...view.map((value, k) => value - taken[k])));
    });
    next = gaps.reduce((best, gap, i) => (gap > gaps[best] ? i : best), 0);
  }
}
