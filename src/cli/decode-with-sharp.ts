import sharp from "sharp";
import type { DecodeImage } from "../capture/decode-image.ts";

/** sharp applies EXIF rotation only when asked to. */
export const decodeWithSharp: DecodeImage = (bytes, width, height) =>
  sharp(bytes, { failOn: "error" })
    .removeAlpha()
    .resize(width, height, { fit: "fill", kernel: "linear" })
    .toColourspace("srgb")
    .ensureAlpha()
    .raw({ depth: "uchar" })
    .toBuffer();
