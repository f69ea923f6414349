import {
  type Accessor,
  type Document,
  type Texture as GltfTexture,
  type Node,
  Primitive,
} from "@gltf-transform/core";
import type { Transform } from "@gltf-transform/extensions";
import { Color } from "three";
import { type Mesh, type Texture, transformMesh } from "../geometry/mesh.ts";
import { type Mat4, mat4 } from "../geometry/transform.ts";

/** Stretches an encoded image to so many RGBA pixels. */
export type Decode = (bytes: Uint8Array, width: number, height: number) => Promise<Uint8Array>;
type Image = Omit<Texture, "uvs">;

const MAX_TEXTURE_SIDE = 2048;
/** Linear. */
const UNPAINTED = [0.456, 0.456, 0.456];
const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

export function topNodes(gltf: Document): Node[] {
  const root = gltf.getRoot();
  return (root.getDefaultScene() ?? root.listScenes()[0])?.listChildren() ?? [];
}

/** The nodes and all below them. */
export function withDescendants(nodes: readonly Node[]): Node[] {
  return nodes.flatMap((node) => [node, ...withDescendants(node.listChildren())]);
}

/** A mesh for each of the nodes' own primitives, in its base colour, moved from the file's world frame by `frame`. */
export async function meshesOf(
  nodes: readonly Node[],
  decode: Decode,
  frame = mat4.identity(),
  /** The textures decoded so far, for calls to share. */
  images = new Map<GltfTexture, Image | undefined>(),
): Promise<Mesh[]> {
  const meshes: Mesh[] = [];
  for (const node of nodes) {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      const texture = primitive.getMaterial()?.getBaseColorTexture();
      if (texture && !images.has(texture)) images.set(texture, await decodeTexture(texture, decode));
      const mesh = meshOf(
        primitive,
        mat4.multiply(frame, node.getWorldMatrix()),
        texture ? images.get(texture) : undefined,
      );
      const owner = node.getName() || "the mesh";
      if (!mesh.positions.every(Number.isFinite)) throw new Error(`a position of ${owner} is not a number`);
      if (mesh.indices.some((vertex) => vertex * 3 >= mesh.positions.length))
        throw new Error(`a face of ${owner} names a vertex that is not there`);
      if (mesh.indices.length > 0) meshes.push(mesh);
    }
  }
  return meshes;
}

/** Undefined for one that is compressed for a GPU. */
async function decodeTexture(texture: GltfTexture, decode: Decode): Promise<Image | undefined> {
  const [size, encoded] = [texture.getSize(), texture.getImage()];
  if (!size || !encoded || texture.getMimeType() === "image/ktx2") return undefined;
  const [width, height] = size.map((side) => Math.min(side, MAX_TEXTURE_SIDE));
  const texels = await decode(encoded, width, height).catch((cause) => {
    throw new Error(`its texture ${texture.getName() || texture.getURI()} is damaged`, { cause });
  });
  return { width, height, texels };
}

function meshOf(primitive: Primitive, matrix: Mat4, image?: Image): Mesh {
  const material = primitive.getMaterial();
  const positions = floatsOf(primitive.getAttribute("POSITION"), 3);
  const painted = floatsOf(primitive.getAttribute("COLOR_0"), 3);
  const factor = new Color().fromArray(
    material?.getBaseColorFactor() ?? (painted.length ? [1, 1, 1] : UNPAINTED),
  );
  const colors = new Uint8Array(positions.length);
  const color = new Color();
  for (let i = 0; i < positions.length; i += 3) {
    const hex = (painted.length ? color.fromArray(painted, i).multiply(factor) : factor).getHex();
    colors.set([hex >> 16, (hex >> 8) & 255, hex & 255], i);
  }
  const indices = trianglesOf(primitive, positions.length / 3);
  if (mat4.determinant(matrix) < 0) indices.reverse();
  const uvs = uvsOf(primitive);
  const tint = factor.convertLinearToSRGB().toArray();
  const tinted = (texels: Uint8Array): Uint8Array =>
    tint.some((value) => value < 0.999)
      ? texels.map((value, i) => Math.round(value * (tint[i % 4] ?? 1)))
      : texels;
  const texture = image && uvs.length > 0 ? { ...image, uvs, texels: tinted(image.texels) } : undefined;
  return transformMesh({ positions, colors, indices, texture }, matrix);
}

/** Lines and points have none. */
function trianglesOf(primitive: Primitive, vertexCount: number): Uint32Array {
  const listed = Uint32Array.from(primitive.getIndices()?.getArray() ?? Array(vertexCount).keys());
  const mode = primitive.getMode();
  if (mode === TRIANGLES) return listed.subarray(0, listed.length - (listed.length % 3));
  if (mode !== TRIANGLE_STRIP && mode !== TRIANGLE_FAN) return new Uint32Array();
  return new Uint32Array(Math.max(listed.length - 2, 0) * 3).map((_, i) => {
    const [triangle, corner] = [Math.floor(i / 3), i % 3];
    if (mode === TRIANGLE_FAN) return listed[corner && triangle + corner];
    return listed[triangle + (triangle % 2 ? 2 - corner : corner)];
  });
}

function uvsOf(primitive: Primitive): Float32Array {
  const info = primitive.getMaterial()?.getBaseColorTextureInfo();
  const transform = info?.getExtension<Transform>("KHR_texture_transform");
  const uvs = floatsOf(
    primitive.getAttribute(`TEXCOORD_${transform?.getTexCoord() ?? info?.getTexCoord()}`),
    2,
  );
  if (!transform) return uvs;
  const [offset, scale, angle] = [transform.getOffset(), transform.getScale(), transform.getRotation()];
  const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
  for (let i = 0; i < uvs.length; i += 2) {
    const [u, v] = [uvs[i] * scale[0], uvs[i + 1] * scale[1]];
    uvs.set([offset[0] + cosine * u + sine * v, offset[1] - sine * u + cosine * v], i);
  }
  return uvs;
}

/** The first `width` numbers of each element, with any quantisation undone. */
function floatsOf(accessor: Accessor | null, width: number): Float32Array {
  const floats = new Float32Array((accessor?.getCount() ?? 0) * width);
  const element: number[] = [];
  for (let i = 0; i < floats.length; i++) {
    if (i % width === 0) accessor?.getElement(i / width, element);
    floats[i] = element[i % width];
  }
  return floats;
}
