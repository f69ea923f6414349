import { type Document, ImageUtils, type Material, type Primitive } from "@gltf-transform/core";
import { Color, ShapeUtils, Vector2 } from "three";
import { vec3 } from "../geometry/transform.ts";
import { flippedUvs } from "./texture-png.ts";

/** The bytes of a file, by its path from the model's folder. It rejects if there is none. */
export type ReadFile = (relativePath: string) => Promise<Uint8Array>;

/** A user's model, whatever its format, as glTF. `notes` names what it refers to and could not be had. */
export interface Model {
  gltf: Document;
  notes: string[];
}

/** Faces of any number of corners, which are positions in the other arrays. */
export interface Polygons {
  faces: number[][];
  positions: ArrayLike<number>;
  normals?: ArrayLike<number>;
  /** sRGB from 0 to 1. */
  colors?: ArrayLike<number>;
  /** From the image's bottom left corner, as in OBJ and PLY. */
  uvs?: ArrayLike<number>;
}

export function addPolygons(gltf: Document, { faces, positions, normals, colors, uvs }: Polygons): Primitive {
  const buffer = gltf.getRoot().listBuffers()[0] ?? gltf.createBuffer();
  const indices = Uint32Array.from(faces.flatMap((face) => triangulate(face, positions)));
  const primitive = gltf.createPrimitive().setIndices(gltf.createAccessor("", buffer).setArray(indices));
  const attributes = {
    POSITION: Float32Array.from(positions),
    NORMAL:
      normals && mapTriples(normals, (normal) => (vec3.length(normal) ? vec3.normalize(normal) : [0, 1, 0])),
    COLOR_0: colors && mapTriples(colors, linearColor),
    TEXCOORD_0: uvs && flippedUvs(uvs),
  };
  for (const [name, values] of Object.entries(attributes)) {
    const type = name === "TEXCOORD_0" ? "VEC2" : "VEC3";
    if (values) primitive.setAttribute(name, gltf.createAccessor("", buffer).setType(type).setArray(values));
  }
  return primitive;
}

export function linearColor(srgb: number[]): number[] {
  return new Color().fromArray(srgb).convertSRGBToLinear().toArray();
}

/** A matte material, with the image at `path` as its colour if that can be had. */
export async function addMaterial(
  { gltf, notes }: Model,
  name: string,
  read: ReadFile,
  path?: string,
): Promise<Material> {
  const material = gltf.createMaterial(name).setMetallicFactor(0).setDoubleSided(true);
  if (!path) return material;
  const known = gltf
    .getRoot()
    .listTextures()
    .find((texture) => texture.getName() === path);
  if (known) return material.setBaseColorTexture(known);
  const image = await read(path).catch(() => undefined);
  const mimeType = image && ImageUtils.getMimeType(image);
  if (image && (mimeType === "image/png" || mimeType === "image/jpeg"))
    return material.setBaseColorTexture(gltf.createTexture(path).setMimeType(mimeType).setImage(image));
  notes.push(`its texture ${path} ${image ? "is neither a PNG nor a JPEG" : "is missing"}`);
  return material;
}

function mapTriples(
  values: ArrayLike<number>,
  change: (triple: number[]) => number[],
): Float32Array<ArrayBuffer> {
  const changed = new Float32Array(values.length);
  for (let i = 0; i < values.length; i += 3)
    changed.set(change([values[i], values[i + 1], values[i + 2]]), i);
  return changed;
}

/** By ears, in the polygon's own plane: a fan would fill in a concave one. */
function triangulate(face: number[], positions: ArrayLike<number>): number[] {
  if (!face.every((vertex) => vertex >= 0 && vertex * 3 < positions.length))
    throw new Error("a face names a vertex that is not there");
  if (face.length <= 3) return face.length === 3 ? face : [];
  const points = face.map((vertex) => [0, 1, 2].map((axis) => positions[vertex * 3 + axis]));
  const normal = points.reduce(
    (sum, point, i) => vec3.add(sum, vec3.cross(point, points[(i + 1) % points.length])),
    [0, 0, 0],
  );
  const across = normal.map(Math.abs).indexOf(Math.max(...normal.map(Math.abs)));
  const flat = points.map((point) => new Vector2(point[(across + 1) % 3], point[(across + 2) % 3]));
  return ShapeUtils.triangulateShape([...flat], []).flatMap((ear) => {
    const reversed = ShapeUtils.area(ear.map((corner) => flat[corner])) * normal[across] < 0;
    return (reversed ? ear.reverse() : ear).map((corner) => face[corner]);
  });
}
