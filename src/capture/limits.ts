import { MAX_OBJECTS } from "../volume/find-sightings.ts";
import { CaptureError } from "./capture.ts";

/** A quarter of an hour at 60 frames a second. */
export const MAX_FRAMES = 54_000;
/** A larger tree is a home folder or a whole data set, named by mistake. */
export const MAX_FILES = 200_000;
/** Decoding a larger image would take gigabytes. */
const MAX_IMAGE_PIXELS = 2 ** 26;
/** JavaScript has no longer string. */
export const MAX_WHOLE_FILE_BYTES = 500 * 2 ** 20;
/** A video or a stream in a zip is unpacked into memory. */
export const MAX_UNPACKED_BYTES = 2000 * 2 ** 20;

export function requireFrameCount(place: string, count: number): void {
  if (count > MAX_FRAMES) {
    throw new CaptureError(`${place} has ${count} frames; the limit is ${MAX_FRAMES}. Keep a part of them.`);
  }
}

export function requireFileCount(place: string, count: number): void {
  if (count > MAX_FILES) {
    throw new CaptureError(`${place} holds more than ${MAX_FILES} files. Give the capture's own folder.`);
  }
}

export function requireImageSize(place: string, width: number, height: number): void {
  if (![width, height].every((side) => Number.isInteger(side) && side > 0)) {
    throw new CaptureError(`${place} is damaged: it gives an image's size as ${width}x${height}.`);
  }
  if (width * height > MAX_IMAGE_PIXELS) {
    throw new CaptureError(`${place} is ${width}x${height}; the limit is 64 megapixels.`);
  }
}

/** Refuses at the first mask what would otherwise be found only once every frame is loaded. */
export function requireObjectCount(place: string, ids: Uint16Array): void {
  const seen = new Uint8Array(2 ** 16);
  for (let i = 0; i < ids.length; i++) seen[ids[i]] = 1;
  const count = seen.subarray(1).reduce((sum, value) => sum + value);
  if (count > MAX_OBJECTS) {
    throw new CaptureError(`${place} holds ${count} different ids; the limit is ${MAX_OBJECTS} objects.`);
  }
}

export function requireBytes(place: string, bytes: number, limit: number, advice = ""): void {
  if (bytes > limit) {
    const [size, most] = [bytes, limit].map((count) => Math.ceil(count / 2 ** 20));
    throw new CaptureError(`${place} has ${size} MiB; the limit is ${most} MiB.${advice}`);
  }
}
