import { type Node, WebIO } from "@gltf-transform/core";
import { type Mesh, mergeMeshes, transformMesh } from "../geometry/mesh.ts";

const GREY = 180;

/** The shapes of a GLB's nodes named `object-<id>`, by id, in the file's world frame. Colours are not read. */
export async function readGlbObjects(bytes: Uint8Array): Promise<Map<number, Mesh>> {
  const document = await new WebIO().readBinary(bytes);
  const objects = new Map<number, Mesh>();
  for (const node of document.getRoot().listNodes()) {
    const id = node.getName().match(/^object-(\d+)(-|$)/)?.[1];
    if (id) objects.set(Number(id), meshUnder(node));
  }
  return objects;
}

function meshUnder(node: Node): Mesh {
  const own = (node.getMesh()?.listPrimitives() ?? []).map((primitive) => {
    const positions = Float32Array.from(primitive.getAttribute("POSITION")?.getArray() ?? []);
    const indices = Uint32Array.from(
      primitive.getIndices()?.getArray() ?? Array(positions.length / 3).keys(),
    );
    return transformMesh(
      { positions, indices, colors: new Uint8Array(positions.length).fill(GREY) },
      node.getWorldMatrix(),
    );
  });
  return mergeMeshes([...own, ...node.listChildren().map(meshUnder)]);
}
