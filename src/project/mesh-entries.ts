import { textureFromPng, textureToPng } from "../io/texture-png.ts";
import type { ObjectMesh } from "../pipeline/scene.ts";

export type ReadEntry = (name: string) => Promise<ArrayBuffer>;

/** A mesh's files in a project, by their names in its folder. */
export function meshEntries({
  positions,
  colors,
  indices,
  measured,
  texture,
}: ObjectMesh): Record<string, ArrayBufferView> {
  return {
    "positions.f32": positions,
    "colors.u8": colors,
    "indices.u32": indices,
    "measured.u8": measured,
    ...(texture && { "uvs.f32": texture.uvs, "texture.png": textureToPng(texture) }),
  };
}

/** `owner` names the mesh in messages. */
export async function readMeshEntries(
  read: ReadEntry,
  owner: string,
  textured: boolean,
): Promise<ObjectMesh> {
  const mesh = {
    positions: new Float32Array(await read("positions.f32")),
    colors: new Uint8Array(await read("colors.u8")),
    indices: new Uint32Array(await read("indices.u32")),
    measured: new Uint8Array(await read("measured.u8")),
  };
  const vertices = mesh.measured.length;
  checkVertices(owner, vertices, mesh);
  if (mesh.indices.length % 3 !== 0 || mesh.indices.some((index) => index >= vertices)) {
    throw new Error(`the triangles of ${owner} do not fit its vertices`);
  }
  if (!textured) return mesh;
  const uvs = new Float32Array(await read("uvs.f32"));
  if (uvs.length !== vertices * 2) throw new Error(`the texture of ${owner} does not fit its vertices`);
  return { ...mesh, texture: { uvs, ...textureFromPng(new Uint8Array(await read("texture.png"))) } };
}

export function checkVertices(
  owner: string,
  count: number,
  { positions, colors }: { positions: Float32Array; colors: Uint8Array },
): void {
  if (positions.length !== count * 3 || colors.length !== count * 3) {
    throw new Error(`the arrays of ${owner} differ in length`);
  }
  if (!positions.every(Number.isFinite)) throw new Error(`a position of ${owner} is not a number`);
}
