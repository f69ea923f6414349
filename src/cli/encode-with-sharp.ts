import sharp from "sharp";
import type { Channel } from "../capture/capture.ts";

/** A grey PNG of the exact values, made off the main thread. */
export function encodeWithSharp({ width, height, values }: Channel): Promise<Uint8Array> {
  return sharp(values, { raw: { width, height, channels: 1 } })
    .toColourspace(values instanceof Uint16Array ? "grey16" : "b-w")
    .png({ compressionLevel: 3, adaptiveFiltering: true })
    .toBuffer();
}
