import { MeshoptDecoder } from "meshoptimizer/decoder";
import type { PackedShape } from "../../flow/fusion-trace.ts";
import type { Mesh } from "../../geometry/mesh.ts";

/** A vertex is four 16-bit words: x, y, z, and its colour in five bits a channel. */
export const VERTEX_WORDS = 4;
export const COLOUR_BITS = 5;

/** `unpackShape` works once this has settled. */
export const unpackerReady: Promise<void> = MeshoptDecoder.ready;

export function unpackShape({ origin, unit, vertexCount, indexCount, ...encoded }: PackedShape): Mesh {
  const [words, indices] = [new Uint16Array(vertexCount * VERTEX_WORDS), new Uint32Array(indexCount)];
  if (indexCount > 0) {
    MeshoptDecoder.decodeVertexBuffer(
      new Uint8Array(words.buffer),
      vertexCount,
      VERTEX_WORDS * 2,
      encoded.vertices,
    );
    MeshoptDecoder.decodeIndexBuffer(new Uint8Array(indices.buffer), indexCount, 4, encoded.indices);
  }
  const [positions, colors] = [new Float32Array(vertexCount * 3), new Uint8Array(vertexCount * 3)];
  const top = 2 ** COLOUR_BITS - 1;
  for (let i = 0; i < positions.length; i++) {
    const [first, axis] = [Math.floor(i / 3) * VERTEX_WORDS, i % 3];
    positions[i] = origin[axis] + words[first + axis] * unit;
    colors[i] = Math.round((((words[first + 3] >> (axis * COLOUR_BITS)) & top) * 255) / top);
  }
  return { positions, colors, indices };
}
