import { type Document, type JSONDocument, Logger, WebIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS, EXTMeshoptCompression } from "@gltf-transform/extensions";
import { MeshoptDecoder } from "meshoptimizer";
import { fromRows, type Mat4, mat4 } from "../geometry/transform.ts";
import type { ReadFile } from "./model.ts";

const DRACO = "KHR_draco_mesh_compression";

/** Reads and writes every extension that needs no codec of its own, so that materials pass through whole. */
export const gltfIo = new WebIO()
  .setLogger(new Logger(Logger.Verbosity.SILENT))
  .registerExtensions(ALL_EXTENSIONS.filter(({ EXTENSION_NAME }) => EXTENSION_NAME !== DRACO))
  .registerDependencies({ "meshopt.decoder": MeshoptDecoder });

export async function readGlb(bytes: Uint8Array): Promise<Document> {
  // The library reads words in place, which needs them aligned.
  const aligned = bytes.byteOffset % 4 ? Uint8Array.from(bytes) : bytes;
  if (aligned.length >= 12 && new TextDecoder().decode(aligned.subarray(0, 4)) === "glTF") {
    if (new Uint32Array(aligned.buffer, aligned.byteOffset, 3)[2] > aligned.length)
      throw new Error("it is cut short");
    return documentOf(await gltfIo.binaryToJSON(aligned));
  }
  throw new Error("it does not begin as a GLB does");
}

/** A `.gltf`, with the buffers and images beside it. */
export async function readGltf(bytes: Uint8Array, read: ReadFile): Promise<Document> {
  const json: JSONDocument["json"] = JSON.parse(new TextDecoder().decode(bytes));
  const resources: JSONDocument["resources"] = {};
  for (const { uri } of [...(json.buffers ?? []), ...(json.images ?? [])]) {
    if (uri && !uri.startsWith("data:")) resources[uri] = new Uint8Array(await read(decodeURIComponent(uri)));
  }
  return documentOf({ json, resources });
}

async function documentOf(file: JSONDocument): Promise<Document> {
  if (file.json.extensionsRequired?.includes(DRACO))
    throw new Error("it is compressed with Draco: save it without");
  await MeshoptDecoder.ready;
  const gltf = await gltfIo.readJSON(file);
  gltf.disposeExtension(EXTMeshoptCompression.EXTENSION_NAME);
  return gltf;
}

/** Roomwright's own files are upright, and say in the scene's extras how that differs from the capture's frame. */
export function captureFromGltf(gltf: Document): Mat4 {
  const rows = gltf.getRoot().getDefaultScene()?.getExtras().sceneFromCapture as number[][] | undefined;
  return rows ? mat4.inverse(fromRows(rows)) : mat4.identity();
}
