import type { RawChannel } from "./format.ts";

/** Bare little-endian values as an image, which they must fill exactly. */
export function rawChannel(
  bytes: Uint8Array,
  type: typeof Uint8Array | typeof Uint16Array | typeof Float32Array,
  width: number,
  height: number,
): RawChannel {
  if (bytes.length !== width * height * type.BYTES_PER_ELEMENT) {
    throw new Error(`${bytes.length} bytes do not fill ${width}x${height}`);
  }
  return { width, height, values: new type(new Uint8Array(bytes).buffer) };
}
