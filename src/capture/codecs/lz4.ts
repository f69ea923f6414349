import { Window } from "./window.ts";

const MIN_MATCH = 4;

/** Unpacks one bare LZ4 block of at most `capacity` bytes. The packages for this check no bounds. */
export function unpackLz4(source: Uint8Array, capacity: number): Uint8Array {
  const out = new Window(capacity);
  let at = 0;
  const extended = (nibble: number): number => {
    let length = nibble;
    for (let more = nibble === 15; more; more = source[at++] === 255) length += source[at];
    return length;
  };
  while (at < source.length) {
    const token = source[at++];
    const literals = extended(token >> 4);
    out.append(source, at, literals);
    at += literals;
    if (at === source.length) break;
    const distance = source[at++] + source[at++] * 256;
    out.repeat(distance, extended(token & 15) + MIN_MATCH);
  }
  return out.written;
}
