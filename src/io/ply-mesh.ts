import { Color } from "three";
import { PLYLoader } from "three/addons/loaders/PLYLoader.js";
import type { Mesh } from "../geometry/mesh.ts";

const UNPAINTED = 0xb4b4b4;

/** Reads a PLY mesh with a colour a vertex, a colour a face, or none. */
export function readPlyMesh(bytes: ArrayBuffer): Mesh {
  const geometry = new PLYLoader().parse(bytes);
  const { position, color } = geometry.attributes;
  const colors = new Uint8Array(position.count * 3);
  const linear = new Color();
  for (let i = 0; i < position.count; i++) {
    const hex = color ? linear.fromBufferAttribute(color, i).getHex() : UNPAINTED;
    colors.set([hex >> 16, (hex >> 8) & 255, hex & 255], i * 3);
  }
  return {
    positions: Float32Array.from(position.array),
    colors,
    indices: Uint32Array.from(geometry.index?.array ?? Array(position.count).keys()),
  };
}
