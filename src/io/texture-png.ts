import { decode, encode } from "fast-png";
import type { Texture } from "../geometry/mesh.ts";

type Image = Omit<Texture, "uvs">;

export function textureToPng({ width, height, texels }: Image): Uint8Array {
  return encode({ width, height, data: texels });
}

/** Reads what `textureToPng` wrote. */
export function textureFromPng(bytes: Uint8Array): Image {
  const { width, height, data, channels, depth } = decode(bytes);
  if (channels !== 4 || depth !== 8) throw new Error("a texture is not 8-bit RGBA");
  return { width, height, texels: Uint8Array.from(data) };
}
