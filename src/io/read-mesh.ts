import { extname } from "pathe";
import type { Mesh } from "../geometry/mesh.ts";
import { type Decode, meshesOf, topNodes, withDescendants } from "./gltf-meshes.ts";
import type { Model, ReadFile } from "./model.ts";
import { readPly } from "./ply.ts";
import { readGlb, readGltf } from "./read-gltf.ts";
import { readObj } from "./read-obj.ts";
import { readPlyModel } from "./read-ply-mesh.ts";

export const MODEL_FILE = /\.(glb|gltf|obj|ply)$/i;

/**
 * A GLB, glTF, OBJ or PLY as a mesh for each part and material, in the file's own frame and unit.
 * `read` is asked for `name`, and for the files that it refers to. A part whose texture is missing keeps its plain colour.
 */
export async function readMeshFile(name: string, read: ReadFile, decode: Decode): Promise<Mesh[]> {
  const { gltf } = await readModel(name, read);
  return meshesOf(withDescendants(topNodes(gltf)), decode);
}

export async function readModel(name: string, read: ReadFile): Promise<Model> {
  switch (extname(name).toLowerCase()) {
    case ".glb":
      return { gltf: await readGlb(await read(name)), notes: [] };
    case ".gltf":
      return { gltf: await readGltf(await read(name), read), notes: [] };
    case ".obj":
      return readObj(name, read);
    case ".ply":
      return readPlyModel(readPly(await read(name)), read);
    default:
      throw new Error("it is not a GLB, glTF, OBJ or PLY");
  }
}
