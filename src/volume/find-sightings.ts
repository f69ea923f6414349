import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import hashWgsl from "#shaders/gpu/hash.wgsl?raw";
import locateWgsl from "#shaders/volume/locate.wgsl?raw";
import { countPixels } from "../frames/count-pixels.ts";
import type { FrameStack } from "../frames/frame-stack.ts";
import { ID_COUNT } from "../frames/renumber.ts";
import { Kernel } from "../gpu/kernel.ts";
import { withoutStrays } from "./without-strays.ts";

/** The rectangle of one frame that holds an object's pixels. */
export interface ObjectView {
  frame: number;
  corner: number[];
  size: number[];
}

/** What the frames measured of one object. */
export interface Sighting {
  id: number;
  views: ObjectView[];
  /** Of its pixels, those that have depth. */
  measuredShare: number;
  /** A sample of its points in the world, without strays, in no fixed order. */
  points: Float32Array;
}

export const MAX_OBJECTS = 512;
const SAMPLES_WANTED = 12_000;
/** Nine standard deviations above the number wanted. */
const SAMPLE_CAPACITY = 13_000;

const locate = new Kernel("volume/locate", [hashWgsl, frameWgsl, locateWgsl]);

/** Every id in the frames' masks, in rising order. */
export function findSightings(stack: FrameStack): Promise<Sighting[]> {
  const { gpu } = stack;
  const frameCount = stack.cameras.length;
  const rows = [stack.maxSize[1], frameCount];
  return gpu.scoped(async (scope) => {
    const { ids, pixelCounts, counts } = await countPixels(scope, stack);
    const slotOfId = new Uint32Array(ID_COUNT);
    for (const [slot, id] of ids.entries()) slotOfId[id] = slot;
    if (ids.length > MAX_OBJECTS) {
      throw new RangeError(
        `The masks hold ${ids.length} different ids, and the limit is ${MAX_OBJECTS} objects.`,
      );
    }

    const found = {
      rectangles: scope.buffer(ids.length * frameCount * 16),
      sampleCounts: scope.buffer(ids.length * 4),
      samples: scope.buffer(ids.length * SAMPLE_CAPACITY * 12),
    };
    const params = { samplesWanted: SAMPLES_WANTED, sampleCapacity: SAMPLE_CAPACITY };
    gpu.dispatch(
      locate,
      { ...stack.buffers, ...found, counts, slotOfId: scope.upload(slotOfId), params },
      rows,
    );
    const rectangles = new Uint32Array(await gpu.read(found.rectangles));
    const sampleCounts = new Uint32Array(await gpu.read(found.sampleCounts));
    const samples = new Float32Array(await gpu.read(found.samples));

    return ids.map((id, slot) => {
      const views = stack.cameras.flatMap((_, frame): ObjectView[] => {
        const [notLeft, notTop, right, bottom] = rectangles.subarray((slot * frameCount + frame) * 4);
        return right > 0
          ? [{ frame, corner: [~notLeft, ~notTop], size: [right - ~notLeft, bottom - ~notTop] }]
          : [];
      });
      const first = slot * SAMPLE_CAPACITY * 3;
      const points = samples.subarray(first, first + Math.min(sampleCounts[slot], SAMPLE_CAPACITY) * 3);
      return {
        id,
        views,
        measuredShare: pixelCounts[id * 2 + 1] / pixelCounts[id * 2],
        points: withoutStrays(points),
      };
    });
  });
}
