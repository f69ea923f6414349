import { Document } from "@gltf-transform/core";
import { linearColors } from "../geometry/linear-colors.ts";
import { type Mesh, mergeMeshes } from "../geometry/mesh.ts";
import { gltfIo } from "./read-gltf.ts";

/** A node `object-<id>` for each object, with vertex colours, as `readGlbObjects` reads them. */
export function writeGlbObjects(objects: ReadonlyMap<number, Mesh[]>): Promise<Uint8Array> {
  const gltf = new Document();
  const buffer = gltf.createBuffer();
  const scene = gltf.createScene();
  for (const [id, parts] of objects) {
    const { positions, colors, indices } = mergeMeshes(parts);
    const [position, color, index] = [positions, linearColors(colors), indices].map((array) =>
      gltf.createAccessor("", buffer).setArray(array as Float32Array<ArrayBuffer>),
    );
    const primitive = gltf
      .createPrimitive()
      .setIndices(index)
      .setAttribute("POSITION", position.setType("VEC3"))
      .setAttribute("COLOR_0", color.setType("VEC3"));
    scene.addChild(gltf.createNode(`object-${id}`).setMesh(gltf.createMesh().addPrimitive(primitive)));
  }
  gltf.getRoot().setDefaultScene(scene);
  return gltfIo.writeBinary(gltf);
}
