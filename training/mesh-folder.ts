import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { basename, dirname, join } from "pathe";
import { blaming, CaptureError } from "../src/capture/capture.ts";
import { decodeWithSharp } from "../src/cli/decode-with-sharp.ts";
import { type MeshEntry, meshListSchema } from "../src/experiments/training-shapes.ts";
import { type Mesh, mergeMeshes, withTexelColors } from "../src/geometry/mesh.ts";
import { MODEL_FILE, readMeshFile } from "../src/io/read-mesh.ts";

/** What the folder's `manifest.json` lists, or else every mesh in it, with its top folder as its category. */
export async function listMeshes(folder: string): Promise<MeshEntry[]> {
  const manifest = join(folder, "manifest.json");
  if (existsSync(manifest)) {
    return blaming(manifest, "is no list of meshes", async () =>
      meshListSchema.parse(JSON.parse(await readFile(manifest, "utf8"))),
    );
  }
  const files = (await readdir(folder, { recursive: true }))
    .map((file) => join(file))
    .filter((file) => MODEL_FILE.test(file) && !basename(file).startsWith("."))
    .sort();
  if (files.length === 0) throw new CaptureError(`${folder} holds no GLB, glTF, OBJ or PLY.`);
  return files.map((file) => ({
    file,
    category: dirname(file).split("/")[0].toLowerCase(),
    real_size: true,
  }));
}

export function loadMesh(path: string): Promise<Mesh> {
  return blaming(path, "cannot be read", async () => {
    const parts = await readMeshFile(
      basename(path),
      (name) => readFile(join(dirname(path), name)),
      decodeWithSharp,
    );
    const mesh = mergeMeshes(parts.map(withTexelColors));
    if (mesh.indices.length === 0) throw new Error("it has no triangles");
    return mesh;
  });
}
