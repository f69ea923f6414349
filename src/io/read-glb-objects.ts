import type { Node } from "@gltf-transform/core";
import type { Mesh } from "../geometry/mesh.ts";
import { type Decode, meshesOf, topNodes } from "./gltf-meshes.ts";
import { captureFromGltf, readGlb } from "./read-gltf.ts";

/** The id in a name that begins `object-<id>`. */
export function objectIdIn(name: string): number | undefined {
  const digits = name.match(/^object-(\d+)/)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/**
 * The primitives under each node named `object-<id>`, by id. They are in the file's world frame, or in
 * the capture's if the scene's extras hold `sceneFromCapture`, as Roomwright's own do.
 */
export async function readGlbObjects(bytes: Uint8Array, decode: Decode): Promise<Map<number, Mesh[]>> {
  const gltf = await readGlb(bytes);
  const owned = new Map<number, Node[]>();
  const visit = (node: Node, inherited?: number): void => {
    const id = objectIdIn(node.getName()) ?? inherited;
    if (id !== undefined) owned.set(id, [...(owned.get(id) ?? []), node]);
    for (const child of node.listChildren()) visit(child, id);
  };
  for (const node of topNodes(gltf)) visit(node);
  const objects = new Map<number, Mesh[]>();
  for (const [id, nodes] of owned) {
    const meshes = await meshesOf(nodes, decode, captureFromGltf(gltf));
    if (meshes.length > 0) objects.set(id, meshes);
  }
  return objects;
}
