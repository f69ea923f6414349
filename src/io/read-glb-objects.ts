import {
  type Accessor,
  type Texture as GltfTexture,
  type Node,
  Primitive,
  WebIO,
} from "@gltf-transform/core";
import { Color } from "three";
import { type Mesh, type Texture, transformMesh } from "../geometry/mesh.ts";
import { fromRows, type Mat4, mat4 } from "../geometry/transform.ts";

type Decode = (bytes: Uint8Array, width: number, height: number) => Promise<Uint8Array>;
type Image = Omit<Texture, "uvs">;

const MAX_TEXTURE_SIDE = 2048;

/**
 * The primitives under each node named `object-<id>`, by id. They are in the file's world frame, or in
 * the capture's if the scene's extras hold `sceneFromCapture`, as Roomwright's own do.
 */
export async function readGlbObjects(bytes: Uint8Array, decode: Decode): Promise<Map<number, Mesh[]>> {
  const root = (await new WebIO().readBinary(bytes)).getRoot();
  const rows = root.getDefaultScene()?.getExtras().sceneFromCapture as number[][] | undefined;
  const captureFromFile = rows ? mat4.inverse(fromRows(rows)) : mat4.identity();
  const images = new Map<GltfTexture | null | undefined, Image>();
  for (const texture of new Set(root.listMaterials().map((material) => material.getBaseColorTexture()))) {
    const [size, encoded] = [texture?.getSize(), texture?.getImage()];
    if (!size || !encoded) continue;
    const [width, height] = size.map((side) => Math.min(side, MAX_TEXTURE_SIDE));
    images.set(texture, { width, height, texels: await decode(encoded, width, height) });
  }

  const objects = new Map<number, Mesh[]>();
  const visit = (node: Node, inherited?: string): void => {
    const id = node.getName().match(/^object-(\d+)(?!\d)/)?.[1] ?? inherited;
    const matrix = mat4.multiply(captureFromFile, node.getWorldMatrix());
    for (const primitive of id ? (node.getMesh()?.listPrimitives() ?? []) : []) {
      if (primitive.getMode() !== Primitive.Mode.TRIANGLES)
        throw new Error(`object-${id} is not a list of triangles`);
      const mesh = meshOf(primitive, matrix, images.get(primitive.getMaterial()?.getBaseColorTexture()));
      if (!mesh.positions.every(Number.isFinite))
        throw new Error(`a position of object-${id} is not a number`);
      objects.set(Number(id), [...(objects.get(Number(id)) ?? []), mesh]);
    }
    for (const child of node.listChildren()) visit(child, id);
  };
  for (const node of (root.getDefaultScene() ?? root.listScenes()[0])?.listChildren() ?? []) visit(node);
  return objects;
}

function meshOf(primitive: Primitive, matrix: Mat4, image?: Image): Mesh {
  const material = primitive.getMaterial();
  const positions = Float32Array.from(elements(primitive.getAttribute("POSITION")).flat());
  const painted = elements(primitive.getAttribute("COLOR_0"));
  const factor = new Color().fromArray(material?.getBaseColorFactor() ?? [1, 1, 1]);
  const colors = new Uint8Array(positions.length);
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    const hex = new Color()
      .fromArray(painted[vertex] ?? [1, 1, 1])
      .multiply(factor)
      .getHex();
    colors.set([hex >> 16, (hex >> 8) & 255, hex & 255], vertex * 3);
  }
  const indices = Uint32Array.from(primitive.getIndices()?.getArray() ?? Array(positions.length / 3).keys());
  if (mat4.determinant(matrix) < 0) indices.reverse();
  const uvs = elements(
    primitive.getAttribute(`TEXCOORD_${material?.getBaseColorTextureInfo()?.getTexCoord()}`),
  );
  const tint = factor.convertLinearToSRGB().toArray();
  const texture =
    image && uvs.length > 0
      ? {
          ...image,
          uvs: Float32Array.from(uvs.flat()),
          texels: image.texels.map((value, i) => Math.round(value * (tint[i % 4] ?? 1))),
        }
      : undefined;
  return transformMesh({ positions, colors, indices, texture }, matrix);
}

function elements(accessor: Accessor | null): number[][] {
  return Array.from({ length: accessor?.getCount() ?? 0 }, (_, i) =>
    (accessor as Accessor).getElement(i, []),
  );
}
