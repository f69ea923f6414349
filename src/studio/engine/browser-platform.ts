import type { CapturePlatform } from "../../capture/platform.ts";
import { decodeImage } from "./decode-image.ts";
import { openBrowserGpu } from "./open-browser-gpu.ts";

export const browserPlatform: CapturePlatform = {
  decodeImage,
  async encodeJpeg(rgba, width, height) {
    const canvas = new OffscreenCanvas(width, height);
    const pixels = new ImageData(new Uint8ClampedArray(rgba.buffer as ArrayBuffer), width, height);
    canvas.getContext("2d", { willReadFrequently: true })?.putImageData(pixels, 0, 0);
    const blob = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.95 });
    return new Uint8Array(await blob.arrayBuffer());
  },
  openGpu: openBrowserGpu,
};
