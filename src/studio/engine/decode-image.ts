import type { DecodeImage } from "../../capture/decode-image.ts";
import { withoutExif } from "./without-exif.ts";

/** For colour only: a canvas keeps 8 bits a channel, which would ruin depth and ids. */
export const decodeImage: DecodeImage = async (bytes, width, height) => {
  const options = { resizeWidth: width, resizeHeight: height, resizeQuality: "high" } as const;
  const bitmap = await createImageBitmap(new Blob(withoutExif(bytes) as BlobPart[]), options);
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  return new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
};
