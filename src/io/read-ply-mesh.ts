import { Document } from "@gltf-transform/core";
import { addMaterial, addPolygons, type Model, type Polygons, type ReadFile } from "./model.ts";
import { interleaved, type Ply, type PlyElement } from "./ply.ts";

const COLOR_NAMES = ["red green blue", "r g b", "diffuse_red diffuse_green diffuse_blue"];
const UV_NAMES = ["s t", "u v", "texture_u texture_v"];
const FULL_COLOR: Record<string, number> = { uint8: 255, uint16: 65535 };

/** A PLY mesh with a colour a vertex, a colour a face, one texture, or none of them. */
export async function readPlyModel({ elements, comments }: Ply, read: ReadFile): Promise<Model> {
  const [vertex, face] = [elements.get("vertex"), elements.get("face")];
  const positions = interleaved(vertex, ["x", "y", "z"]);
  const faces = face?.lists.get("vertex_indices") ?? face?.lists.get("vertex_index");
  if (!positions || !faces?.length)
    throw new Error("it holds points alone, which are neither a mesh nor splats");
  const normals = interleaved(vertex, ["nx", "ny", "nz"]);
  const shared: Polygons = {
    faces,
    positions,
    normals: normals?.some(Boolean) ? normals : undefined,
    colors: colorsOf(vertex),
    uvs: UV_NAMES.map((names) => interleaved(vertex, names.split(" "))).find(Boolean),
  };
  const [faceColors, cornerUvs] = [shared.colors ? undefined : colorsOf(face), face?.lists.get("texcoord")];
  const polygons = faceColors || cornerUvs ? unshared(shared, faceColors, cornerUvs) : shared;

  const model: Model = { gltf: new Document(), notes: [] };
  const { gltf } = model;
  const images = comments.flatMap((comment) => comment.match(/^TextureFile\s+(.+)/i)?.[1] ?? []);
  if (images.length > 1) throw new Error("it has several textures: save it as a GLB or an OBJ");
  const primitive = addPolygons(gltf, polygons);
  if (polygons.colors || polygons.uvs)
    primitive.setMaterial(await addMaterial(model, "", read, polygons.uvs && images[0]));
  gltf.createScene().addChild(gltf.createNode().setMesh(gltf.createMesh().addPrimitive(primitive)));
  return model;
}

function colorsOf(element?: PlyElement): Float32Array | undefined {
  for (const names of COLOR_NAMES.map((text) => text.split(" "))) {
    const values = interleaved(element, names);
    if (!values) continue;
    const full =
      FULL_COLOR[element?.types.get(names[0]) ?? ""] ?? (values.some((value) => value > 1.5) ? 255 : 1);
    return values.map((value) => value / full);
  }
  return undefined;
}

/** Gives every corner a vertex of its own, to hold what the file says of faces. */
function unshared(shared: Polygons, faceColors?: Float32Array, cornerUvs?: number[][]): Polygons {
  const { faces } = shared;
  const rows = (values: ArrayLike<number>, width: number, picked = faces.flat()): Float32Array =>
    new Float32Array(picked.length * width).map(
      (_, i) => values[picked[Math.floor(i / width)] * width + (i % width)],
    );
  let corners = 0;
  return {
    faces: faces.map((face) => face.map(() => corners++)),
    positions: rows(shared.positions, 3),
    normals: shared.normals && rows(shared.normals, 3),
    colors: faceColors
      ? rows(
          faceColors,
          3,
          faces.flatMap((face, i) => face.map(() => i)),
        )
      : shared.colors && rows(shared.colors, 3),
    uvs: cornerUvs
      ? faces.flatMap((face, i) =>
          face.flatMap((_, k) => [cornerUvs[i][2 * k] ?? 0, cornerUvs[i][2 * k + 1] ?? 0]),
        )
      : shared.uvs && rows(shared.uvs, 2),
  };
}
