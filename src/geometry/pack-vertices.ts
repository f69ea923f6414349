import type { Mesh } from "./mesh.ts";

/** Sixteen bytes a vertex, as shaders read them: a position, then sRGB in one word. */
export function packVertices({ positions, colors }: Mesh): Float32Array {
  const packed = new Float32Array((positions.length / 3) * 4);
  const bytes = new Uint8Array(packed.buffer);
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    for (let k = 0; k < 3; k++) {
      packed[vertex * 4 + k] = positions[vertex * 3 + k];
      bytes[vertex * 16 + 12 + k] = colors[vertex * 3 + k];
    }
  }
  return packed;
}

/** The reverse. `flags` is 1 where a kernel set the colour's fourth byte. */
export function unpackVertices(packed: ArrayBuffer): Omit<Mesh, "indices"> & { flags: Uint8Array } {
  const [floats, bytes, count] = [new Float32Array(packed), new Uint8Array(packed), packed.byteLength / 16];
  const [positions, colors, flags] = [
    new Float32Array(count * 3),
    new Uint8Array(count * 3),
    new Uint8Array(count),
  ];
  for (let vertex = 0; vertex < count; vertex++) {
    for (let k = 0; k < 3; k++) {
      positions[vertex * 3 + k] = floats[vertex * 4 + k];
      colors[vertex * 3 + k] = bytes[vertex * 16 + 12 + k];
    }
    flags[vertex] = bytes[vertex * 16 + 15] >> 7;
  }
  return { positions, colors, flags };
}
