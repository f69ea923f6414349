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
