import { type Mat4, transformPoints } from "./transform.ts";

/** Triangles, counter-clockwise seen from outside. */
export interface Mesh {
  /** x, y, z a vertex. */
  positions: Float32Array;
  /** sRGB red, green, blue a vertex. */
  colors: Uint8Array;
  indices: Uint32Array;
  /** Where there is one, it takes the place of `colors`. */
  texture?: Texture;
}

export interface Texture {
  /** u, v a vertex, from the image's top left corner. */
  uvs: Float32Array;
  width: number;
  height: number;
  /** sRGB and an unused byte a texel, row by row. */
  texels: Uint8Array;
}

/** `matrix` must not mirror. */
export function transformMesh<T extends Mesh>(mesh: T, matrix: Mat4): T {
  return { ...mesh, positions: transformPoints(mesh.positions, matrix) };
}

/** The result has vertex colours only. */
export function mergeMeshes(meshes: readonly Mesh[]): Mesh {
  const total = (key: "positions" | "indices"): number =>
    meshes.reduce((sum, mesh) => sum + mesh[key].length, 0);
  const positions = new Float32Array(total("positions"));
  const colors = new Uint8Array(positions.length);
  const indices = new Uint32Array(total("indices"));
  let vertices = 0;
  let corners = 0;
  for (const mesh of meshes) {
    positions.set(mesh.positions, vertices * 3);
    colors.set(mesh.colors, vertices * 3);
    for (const index of mesh.indices) indices[corners++] = index + vertices;
    vertices += mesh.positions.length / 3;
  }
  return { positions, colors, indices };
}

/** Gives each vertex its texel's colour, for uses that ignore the texture. */
export function withTexelColors<T extends Mesh>(mesh: T): T {
  const { texture } = mesh;
  if (!texture) return mesh;
  const colors = new Uint8Array(mesh.colors.length);
  for (let vertex = 0; vertex < colors.length / 3; vertex++)
    colors.set(texelAt(texture, texture.uvs.subarray(vertex * 2)), vertex * 3);
  return { ...mesh, colors };
}

/** The sRGB of the texel that holds (u, v). The texture repeats. */
export function texelAt(
  { width, height, texels }: Texture,
  [u, v]: ArrayLike<number> & Iterable<number>,
): Uint8Array {
  const wrapped = (at: number, size: number): number => ((Math.floor(at * size) % size) + size) % size;
  const [x, y] = [wrapped(u, width), wrapped(v, height)];
  return texels.subarray((y * width + x) * 4, (y * width + x) * 4 + 3);
}
