import type { Document, mat4 as GltfMat4, vec3 as GltfVec3, Node, vec4 } from "@gltf-transform/core";
import { copyToDocument, createDefaultPropertyResolver, unpartition } from "@gltf-transform/functions";
import { Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import { type Mat4, mat4, quat, vec3 } from "../geometry/transform.ts";
import { streamOf } from "../io/chunks.ts";
import { topNodes } from "../io/gltf-meshes.ts";
import { plyChunks } from "../io/ply.ts";
import { gltfIo, readGlb } from "../io/read-gltf.ts";
import { movedSplats, type SplatColumns } from "../io/splat-ply.ts";
import { ZIP_OPTIONS } from "../io/zip-options.ts";
import { aboutPoint } from "../layout/placement.ts";
import type { AlignedScene } from "../pipeline/align.ts";
import type { Asset } from "../pipeline/open-assets.ts";
import type { SceneObject } from "../pipeline/scene.ts";
import { sceneToGlb } from "./scene-glb.ts";

/** As `sceneToGlb`, but each object holds the user's own nodes, vertices, materials and images, untouched. */
export async function placedAssetsToGlb(scene: AlignedScene, assets: readonly Asset[]): Promise<Uint8Array> {
  const owners = scene.objects.map(({ id }) => assets.find(({ ids }) => ids.includes(id)));
  const objects = scene.objects.map((object, i) =>
    owners[i] && "glb" in owners[i].original
      ? { ...object, mesh: { ...object.mesh, indices: new Uint32Array() } }
      : object,
  );
  const gltf = await readGlb(await sceneToGlb({ ...scene, objects }));
  const holders = topNodes(gltf);
  const copies = new Map<Uint8Array, (index: number) => Node>();
  for (const [i, asset] of owners.entries()) {
    if (!asset || !("glb" in asset.original)) continue;
    const { glb, nodes } = asset.original;
    const copy = copies.get(glb) ?? copier(gltf, await readGlb(glb));
    copies.set(glb, copy);
    let [holder, holderFromFile] = [holders[i], mat4.translation(vec3.negate(asset.origin))];
    const stretch = scene.stretches[objects[i].id];
    if (stretch) {
      // A node's matrix may not shear, so the stretch takes one of its own.
      holder = gltf
        .createNode("stretch")
        .setRotation(stretch.axes as vec4)
        .setScale(stretch.factors as GltfVec3);
      holders[i].addChild(holder);
      holderFromFile = mat4.multiply(mat4.fromQuat(quat.conjugate(stretch.axes)), holderFromFile);
    }
    const parts = nodes.map(copy).map((part) => moved(part, holderFromFile));
    if (stretch || parts.length > 1) for (const part of parts) holder.addChild(part);
    else replace(holder, parts[0]);
  }
  return gltfIo.writeBinary(await gltf.transform(unpartition()));
}

/** A zip with `object-<id>.ply` for each object that came as splats, where it stands in the scene. Undefined with none. */
export async function placedSplatsToZip(
  { objects }: AlignedScene,
  assets: readonly Asset[],
): Promise<Uint8Array | undefined> {
  let zip: ZipWriter<Uint8Array> | undefined;
  for (const object of objects) {
    const splats = placedSplats(object, assets);
    if (!splats) continue;
    zip ??= new ZipWriter(new Uint8ArrayWriter(), ZIP_OPTIONS);
    await zip.add(`object-${object.id}.ply`, streamOf(plyChunks([splats])), { zip64: false });
  }
  return zip?.close();
}

/** The user's own splats where the object stands, if it came as splats. */
export function placedSplats(
  { id, sceneFromObject }: SceneObject,
  assets: readonly Asset[],
): SplatColumns | undefined {
  const asset = assets.find(({ ids }) => ids.includes(id));
  if (!asset || !("splats" in asset.original)) return undefined;
  return movedSplats(asset.original.splats, aboutPoint(sceneFromObject, vec3.negate(asset.origin)));
}

/** Gives new nodes for one of the source's, in its world frame. Meshes and materials are copied once, and shared. */
function copier(target: Document, source: Document): (index: number) => Node {
  for (const extension of source.getRoot().listExtensionsUsed()) {
    const copy = target.createExtension(extension.constructor as Parameters<Document["createExtension"]>[0]);
    if (extension.isRequired()) copy.setRequired(true);
  }
  const resolve = createDefaultPropertyResolver(target, source);
  const copy = (node: Node): Node => {
    const mesh = node.getMesh();
    const twin = target
      .createNode(node.getName().replace(/^object-/, "part-"))
      .setTranslation(node.getTranslation())
      .setRotation(node.getRotation())
      .setScale(node.getScale())
      .setWeights(node.getWeights())
      .setExtras(node.getExtras())
      .setMesh(mesh && (copyToDocument(target, source, [mesh], resolve).get(mesh) as typeof mesh));
    for (const child of node.listChildren()) twin.addChild(copy(child));
    return twin;
  };
  return (index) => {
    const node = source.getRoot().listNodes()[index];
    return copy(node).setMatrix(node.getWorldMatrix());
  };
}

function moved(node: Node, matrix: Mat4): Node {
  return node.setMatrix(mat4.multiply(matrix, node.getMatrix()) as GltfMat4);
}

/** An object of one node is that node itself, as other tools expect. */
function replace(holder: Node, part: Node): void {
  holder.setMatrix(moved(part, holder.getMatrix()).getMatrix()).setMesh(part.getMesh());
  holder.setWeights(part.getWeights()).setExtras(part.getExtras());
  for (const child of part.listChildren()) holder.addChild(child);
  part.dispose();
}
