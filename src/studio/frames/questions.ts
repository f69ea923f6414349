import { transfer } from "comlink";
import type { Thumbnail } from "../../pipeline/thumbnails.ts";
import type { Questions } from "../engine/question.ts";

export const frameQuestions = {
  /** A frame's colour, as sharp as the run read it. */
  async photo({ bench }, frame: number): Promise<Thumbnail> {
    const { gpu, cameras, firstPixels, photos } = bench.surveyed.stack;
    if (!cameras[frame]) throw new RangeError(`The capture has no frame ${frame}.`);
    const [width, height] = [cameras[frame].width * photos.scale, cameras[frame].height * photos.scale];
    const offset = firstPixels[frame] * photos.scale ** 2 * 4;
    const pixels = new Uint8Array(await gpu.read(photos.buffer, width * height * 4, offset));
    // The fourth byte holds the depth's confidence.
    for (let alpha = 3; alpha < pixels.length; alpha += 4) pixels[alpha] = 255;
    return transfer({ width, height, pixels }, [pixels.buffer]);
  },
} satisfies Questions;
