import { z } from "zod";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import shrinkWgsl from "#shaders/pipeline/shrink-frame.wgsl?raw";
import type { FrameStack } from "../frames/frame-stack.ts";
import { Kernel } from "../gpu/kernel.ts";

/** The most pixels for one thumbnail, and for all of a capture's. */
const PIXELS = { each: 160 * 120, all: 2 ** 20 };

/** A small picture of a frame: sRGB and alpha, row by row. */
export const thumbnailSchema = z
  .object({ width: z.int().positive(), height: z.int().positive(), pixels: z.instanceof(Uint8Array) })
  .refine(({ width, height, pixels }) => pixels.length === width * height * 4);

export type Thumbnail = z.output<typeof thumbnailSchema>;

const shrink = new Kernel("pipeline/shrink-frame", [frameWgsl, shrinkWgsl]);

/** A thumbnail of each frame. The more frames there are, the smaller each is. */
export function makeThumbnails(stack: FrameStack): Promise<Thumbnail[]> {
  const { gpu, cameras } = stack;
  const most = Math.min(PIXELS.each, PIXELS.all / cameras.length);
  let count = 0;
  const places = cameras.map(({ width, height }) => {
    const scale = Math.min(1, Math.sqrt(most / (width * height)));
    const size = [width, height].map((side) => Math.max(1, Math.floor(side * scale))) as [number, number];
    const first = count;
    count += size[0] * size[1];
    return { size, first };
  });
  return gpu.scoped(async (scope) => {
    const shrunk = scope.buffer(count * 4);
    for (const [i, place] of places.entries()) {
      const params = { frame: stack.uniformOf(i), ...place };
      gpu.dispatch(shrink, { colors: stack.buffers.colors, shrunk, params }, place.size);
    }
    const all = new Uint8Array(await gpu.read(shrunk, count * 4));
    return places.map(({ size: [width, height], first }) => ({
      width,
      height,
      pixels: all.slice(first * 4, (first + width * height) * 4),
    }));
  });
}
