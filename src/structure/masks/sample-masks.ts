import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import sameSurfaceWgsl from "#shaders/frames/same-surface.wgsl?raw";
import hashWgsl from "#shaders/gpu/hash.wgsl?raw";
import sampleWgsl from "#shaders/structure/sample-masks.wgsl?raw";
import type { FrameStack } from "../../frames/frame-stack.ts";
import type { Vec3 } from "../../geometry/transform.ts";
import { Kernel } from "../../gpu/kernel.ts";

/** One mask in one frame: the frame above the id's 16 bits. */
export type Segment = number;

export const frameOf = (segment: Segment): number => segment >>> 16;
export const idOf = (segment: Segment): number => segment & 0xffff;

export interface MaskSample {
  position: Vec3;
  segment: Segment;
  /** What some other frames have at the same point. Their id may be 0. */
  votes: Segment[];
}

const SAMPLES = 250_000;
const WORDS = 8;
const NOT_SEEN = 0xffffffff;

const kernel = new Kernel("structure/sample-masks", [hashWgsl, frameWgsl, sameSurfaceWgsl, sampleWgsl]);

/** Random pixels that have an id and depth. */
export function sampleMasks(stack: FrameStack): Promise<MaskSample[]> {
  const { gpu, cameras } = stack;
  const perFrame = Math.ceil(Math.min(SAMPLES, stack.pixelCount / 4) / cameras.length);
  return gpu.scoped(async (scope) => {
    const samples = scope.buffer(perFrame * cameras.length * WORDS * 4);
    gpu.dispatch(kernel, { ...stack.buffers, samples, params: { perFrame } }, [perFrame, cameras.length]);
    const bytes = await gpu.read(samples);
    const [floats, words] = [new Float32Array(bytes), new Uint32Array(bytes)];
    const found: MaskSample[] = [];
    for (let i = 0; i < words.length; i += WORDS) {
      if (!words[i + 3]) continue;
      found.push({
        position: [floats[i], floats[i + 1], floats[i + 2]],
        segment: Math.floor(i / WORDS / perFrame) * 2 ** 16 + words[i + 3],
        votes: [words[i + 4], words[i + 5], words[i + 6], words[i + 7]].filter((vote) => vote !== NOT_SEEN),
      });
    }
    return found;
  });
}
