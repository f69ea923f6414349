import type { Node } from "@gltf-transform/core";
import { extname } from "pathe";
import { mat4 } from "../geometry/transform.ts";
import { type Decode, meshesOf, topNodes } from "../io/gltf-meshes.ts";
import type { ReadFile } from "../io/model.ts";
import { readModel } from "../io/read-mesh.ts";
import type { LabelledMesh, Lighting } from "../raster/mesh-renderer.ts";

/** A place to explore, in metres, with any axis up. */
export interface World {
  name: string;
  /** The shell has id 0. */
  meshes: LabelledMesh[];
  names: Record<number, string>;
  lighting: Lighting;
  notes: string[];
}

/** The world cannot be explored. The message names the cause. */
export class WorldError extends Error {
  override name = "WorldError";
}

/** `object.<name>`, or `object-<id>` with an optional `-<name>`, as in Roomwright's own scenes. */
const OBJECT_NAME = /^object(?:\.|-\d+-?)(.*)/s;

/** Opens a GLB, glTF, OBJ or PLY. `read` is asked for `name`, and for the files that it refers to. */
export async function openWorld(
  name: string,
  read: ReadFile,
  decode: Decode,
  metresPerUnit = 1,
): Promise<World> {
  try {
    const { gltf, notes } = await readModel(name, read);
    const names: World["names"] = {};
    const owners = new Map<Node, number>();
    let objects = 0;
    const visit = (node: Node, inherited: number): void => {
      const label = inherited ? undefined : node.getName().match(OBJECT_NAME)?.[1];
      const id = label === undefined ? inherited : ++objects;
      if (label) names[id] = label;
      owners.set(node, id);
      for (const child of node.listChildren()) visit(child, id);
    };
    for (const node of topNodes(gltf)) visit(node, 0);
    const [frame, images] = [mat4.uniformScaling(metresPerUnit), new Map()];
    const meshes: LabelledMesh[] = [];
    for (const [node, id] of owners)
      for (const mesh of await meshesOf([node], decode, frame, images)) meshes.push({ mesh, id });
    if (meshes.length === 0) throw new Error("it has no triangles");
    // A PLY is a scan, whose colours hold their light already.
    const isScan = extname(name).toLowerCase() === ".ply" && gltf.getRoot().listMaterials().length > 0;
    return {
      name,
      meshes,
      names,
      lighting: isScan ? "unlit" : "lit",
      notes: notes.map((note) => `${name}: ${note}.`),
    };
  } catch (cause) {
    throw new WorldError(`${name} cannot be opened: ${(cause as Error).message.replace(/\.$/, "")}.`, {
      cause,
    });
  }
}
