import type { Node } from "@gltf-transform/core";
import { median } from "d3-array";
import { basename, dirname } from "pathe";
import { blaming, CaptureError } from "../capture/capture.ts";
import type { DecodeImage } from "../capture/decode-image.ts";
import type { FileTree } from "../capture/file-tree.ts";
import { boundsOf, boxCentre } from "../geometry/box.ts";
import { type Mesh, transformMesh } from "../geometry/mesh.ts";
import { type Mat4, mat4, type Vec3, vec3 } from "../geometry/transform.ts";
import { meshesOf, topNodes, withDescendants } from "../io/gltf-meshes.ts";
import type { Model, ReadFile } from "../io/model.ts";
import { oneMesh } from "../io/one-mesh.ts";
import { readPly } from "../io/ply.ts";
import { objectIdIn } from "../io/read-glb-objects.ts";
import { captureFromGltf, gltfIo } from "../io/read-gltf.ts";
import { MODEL_FILE, readModel } from "../io/read-mesh.ts";
import { readPlyModel } from "../io/read-ply-mesh.ts";
import { type SplatColumns, splatsIn, splatTiles } from "../io/splat-ply.ts";
import { type Assignment, chosenIds, idsNamedBy, type Naming } from "./assign-assets.ts";

/** One of the user's own objects. It is plain data, so it crosses a worker boundary as it is. */
export interface Asset extends Assignment {
  /** Its file's path, and `#node` where the file holds several objects. */
  name: string;
  /** To fit and to show: the file's axes and unit, about `origin`. For splats it is a tile each. */
  mesh: Mesh;
  origin: Vec3;
  captureFromFile: Mat4;
  /** What is written out again. `nodes` are positions in the GLB's list of nodes. */
  original: { glb: Uint8Array; nodes: number[] } | { splats: SplatColumns };
}

export interface OpenedAssets {
  assets: Asset[];
  notes: string[];
}

/** Opens every GLB, glTF, OBJ and PLY among the files, and assigns what they hold to instances as far as names tell. */
export async function openAssets(
  files: FileTree,
  decode: DecodeImage,
  naming: Naming,
): Promise<OpenedAssets> {
  const paths = files.paths.filter((path) => MODEL_FILE.test(path));
  if (paths.length === 0)
    throw new CaptureError(files.problems[0] ?? `${files.name} holds no GLB, glTF, OBJ or PLY.`);
  const opened: OpenedAssets = { assets: [], notes: [...files.problems] };
  for (const path of paths) {
    const folder = dirname(path);
    // Exporters write the paths of their own machine, and dropped files lose their folders.
    const read: ReadFile = (wanted) =>
      files.bytes(files.find(folder, wanted) ?? files.find(folder, basename(wanted)) ?? wanted);
    await blaming(path, "cannot be used", async () => {
      const ply = /\.ply$/i.test(path) ? readPly(await files.bytes(path)) : undefined;
      const splats = ply && splatsIn(ply);
      if (splats?.dropped)
        opened.notes.push(`${path}: ${splats.dropped} splats that are not all numbers were dropped.`);
      if (splats) return opened.assets.push(splatAsset(path, splats.columns, naming));
      const model = await (ply ? readPlyModel(ply, read) : readModel(basename(path), read));
      opened.assets.push(...(await meshAssets(path, model, decode, naming)));
      return opened.notes.push(...model.notes.map((note) => `${path}: ${note}.`));
    });
  }
  return opened;
}

function splatAsset(name: string, splats: SplatColumns, naming: Naming): Asset {
  const origin = ["x", "y", "z"].map((axis) => median(splats.get(axis) ?? []) ?? 0);
  const mesh = splatTiles(splats, origin);
  if (mesh.indices.length === 0) throw new Error("it holds no splats");
  return {
    name,
    mesh,
    origin,
    captureFromFile: mat4.identity(),
    original: { splats },
    ...idsNamedBy(labelsOf(name), naming),
  };
}

/** A file is one object, unless its nodes are named for instances. */
async function meshAssets(
  path: string,
  { gltf, notes }: Model,
  decode: DecodeImage,
  naming: Naming,
): Promise<Asset[]> {
  const labelsFor = (node: Node): string[] => [`${path}#${node.getName()}`, node.getName()];
  const hasMesh = (node: Node): boolean => withDescendants([node]).some((part) => part.getMesh());
  const named = (nodes: Node[]): Node[] =>
    nodes
      .filter(hasMesh)
      .flatMap((node) => (idsNamedBy(labelsFor(node), naming).isNamed ? node : named(node.listChildren())));
  const top = topNodes(gltf);
  const objects = named(top);
  const ofFile = idsNamedBy(labelsOf(path), naming);
  const numbered = objects.filter(
    (node) => idsNamedBy(labelsFor(node), { ...naming, instanceNames: {} }).isNamed,
  );
  const used = new Set(withDescendants(objects));
  const spare = withDescendants(top).filter((node) => node.getMesh() && !used.has(node));
  // A chair's file may have the nodes "chair" and "cushion", and so may a room's.
  const isUnclear = !ofFile.isNamed && objects.length === 1 && numbered.length === 0 && spare.length > 0;
  const isWhole =
    objects.length === 0 ||
    isUnclear ||
    (ofFile.isNamed && numbered.length < 2) ||
    Boolean(chosenIds(labelsOf(path), naming));
  // Editors tell copies of a name apart by a suffix, so the parts of one object come under several.
  const groups = new Map<string, { name: string; nodes: Node[] } & Assignment>();
  const suggested = isUnclear && idsNamedBy(labelsFor(objects[0]), naming);
  const candidates = suggested ? [...suggested.ids, ...suggested.candidates] : ofFile.candidates;
  if (isWhole) groups.set(path, { name: path, nodes: top, ...ofFile, candidates });
  for (const node of isWhole ? [] : objects) {
    const assignment = idsNamedBy(labelsFor(node), naming);
    const key = assignment.ids.join() || node.getName();
    const group = groups.get(key) ?? { name: labelsFor(node)[0], nodes: [], ...assignment };
    groups.set(key, { ...group, nodes: [...group.nodes, node] });
  }
  if (!isWhole && spare.length > 0)
    notes.push(
      `no instance is named by ${spare.map((node) => `"${node.getName()}"`).join(", ")}, which is left out`,
    );

  const glb = await gltfIo.writeBinary(gltf);
  const assets: Asset[] = [];
  for (const { nodes, ...group } of groups.values()) {
    // Georeferenced nodes lie too far out for 32-bit floats.
    const near = nodes[0]?.getWorldTranslation() ?? [0, 0, 0];
    const parts = await meshesOf(withDescendants(nodes), decode, mat4.translation(vec3.negate(near)));
    if (parts.length === 0) throw new Error("it holds no triangles");
    const whole = oneMesh(parts);
    const centre = boxCentre(boundsOf(whole.positions));
    assets.push({
      ...group,
      mesh: transformMesh(whole, mat4.translation(vec3.negate(centre))),
      origin: vec3.add(near, centre),
      captureFromFile: captureFromGltf(gltf),
      original: { glb, nodes: nodes.map((node) => gltf.getRoot().listNodes().indexOf(node)) },
    });
  }
  return assets;
}

/** What a file may be called, from the most exact: its path, its name, that without the extension, and any folder named for an object. */
function labelsOf(path: string): string[] {
  return [
    path,
    basename(path),
    basename(path).replace(MODEL_FILE, ""),
    ...path.split("/").slice(0, -1).filter(objectIdIn).reverse(),
  ];
}
