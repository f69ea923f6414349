import sharp from "sharp";
import type { CapturePlatform } from "../capture/platform.ts";
import { decodeWithSharp } from "./decode-with-sharp.ts";

export const nodePlatform: CapturePlatform = {
  decodeImage: decodeWithSharp,
  encodeJpeg: (rgba, width, height) =>
    sharp(rgba, { raw: { width, height, channels: 4 } })
      .removeAlpha()
      .jpeg({ quality: 95, optimiseCoding: false })
      .toBuffer(),
  async loadVideoCodecs() {
    // It is 175 MB, so users install it themselves. Without it, a video gets the ffmpeg line that unpacks it.
    const codecs = await import("@mediabunny/server").catch(() => undefined);
    codecs?.registerMediabunnyServer({ hardwareContext: null });
  },
  openGpu: async () => (await import("./open-gpu.ts")).sharedGpu(),
};
