import { type DecodedPng, decode, hasPngSignature } from "fast-png";
import { imageDimensionsFromData } from "image-dimensions";
import { blaming, CaptureError } from "./capture.ts";
import type { FileTree } from "./file-tree.ts";
import type { RawChannel, Source } from "./formats/format.ts";
import { placeOf } from "./formats/format.ts";
import { requireImageSize } from "./limits.ts";
import { readNpy } from "./read-npy.ts";

const INTERLACE_BYTE = 28;

/** The stored pixel grid and the kind of an image file, from its header. */
export function imageHeader(
  path: string,
  bytes: Uint8Array,
): { width: number; height: number; type: string } {
  const header = imageDimensionsFromData(bytes);
  if (!header?.width || !header.height) {
    throw new CaptureError(
      `${path} is ${bytes.length ? "damaged, or not a JPEG, PNG or WebP image" : "empty"}.`,
    );
  }
  requireImageSize(path, header.width, header.height);
  return header;
}

export function readColor(files: FileTree, source: Source<Uint8Array>): Promise<Uint8Array> {
  return typeof source === "string" ? files.bytes(source) : source.read();
}

export async function imageSize(
  files: FileTree,
  source: Source<Uint8Array>,
): Promise<{ width: number; height: number }> {
  const { width, height } = imageHeader(placeOf(source), await readColor(files, source));
  return { width, height };
}

/** The exact values of a NumPy file or a PNG: its greys, or the indices of its palette. `bits` is a PNG's. */
export async function readChannel(
  files: FileTree,
  path: Source<RawChannel>,
): Promise<RawChannel & { bits?: number }> {
  if (typeof path !== "string") return path.read();
  if (/\.npy$/i.test(path)) return readNpy(files, path);
  const bytes = await files.bytes(path);
  if (bytes.length && !hasPngSignature(bytes)) {
    throw new CaptureError(`${path} is not a PNG or a .npy, which depth and masks must be.`);
  }
  imageHeader(path, bytes);
  const png = await blaming(path, "is a damaged or incomplete PNG", () => decode(bytes, { checkCrc: true }));
  const { width, height, depth: bits } = png;
  if (bits < 8 && bytes[INTERLACE_BYTE]) {
    throw new CaptureError(`${path} is an interlaced ${bits}-bit PNG. Save it without interlacing.`);
  }
  return { width, height, bits, values: bits < 8 ? unpackBits(png) : greys(path, png) };
}

function unpackBits({ width, height, depth, data }: DecodedPng): Uint8Array {
  const rowBits = Math.ceil((width * depth) / 8) * 8;
  return new Uint8Array(width * height).map((_, i) => {
    const bit = Math.floor(i / width) * rowBits + (i % width) * depth;
    return (data[bit >> 3] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
  });
}

function greys(path: string, { width, height, channels, data }: DecodedPng): Uint8Array | Uint16Array {
  if (channels === 1) return data as Uint8Array | Uint16Array;
  return new Uint16Array(width * height).map((_, i) => {
    const at = i * channels;
    if (channels < 3 || (data[at] === data[at + 1] && data[at] === data[at + 2])) return data[at];
    throw new CaptureError(`${path} is a colour picture, but must hold one number a pixel.`);
  });
}
