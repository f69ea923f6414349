import { encode } from "fast-png";
import type { Texture } from "../geometry/mesh.ts";

/** Without the unused byte, which a reader would take for opacity. */
export function textureToPng({ width, height, texels }: Omit<Texture, "uvs">): Uint8Array {
  const data = new Uint8Array(width * height * 3);
  for (let i = 0; i < width * height; i++) for (let k = 0; k < 3; k++) data[i * 3 + k] = texels[i * 4 + k];
  return encode({ width, height, data, channels: 3 });
}

/** From the image's bottom left corner, as in OBJ, PLY and USD; or back. */
export function flippedUvs(uvs: ArrayLike<number>): Float32Array<ArrayBuffer> {
  return Float32Array.from(uvs, (value, i) => (i % 2 ? 1 - value : value));
}
