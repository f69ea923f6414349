import { expose } from "comlink";
import { objectsToSplatZip } from "../../exports/object-splats.ts";
import { placedAssetsToGlb, placedSplatsToZip } from "../../exports/placed-assets.ts";
import { sceneToGlb } from "../../exports/scene-glb.ts";
import type { Scene } from "../../pipeline/scene.ts";
import { openProject, saveProject } from "../../project/project-file.ts";
import type { Result } from "../engine/model.ts";
import { openModels } from "./open-models.ts";
import { sortDrop } from "./sort-drop.ts";

const blobOf = (bytes: Uint8Array, type: string): Blob =>
  new Blob([bytes as Uint8Array<ArrayBuffer>], { type });

const api = {
  sortDrop,
  openModels,
  openProject: async (file: File): Promise<Scene> => openProject(file),
  saveProject: async (result: Result): Promise<Blob> =>
    blobOf(await saveProject(result), "application/octet-stream"),
  async saveGlb(result: Result): Promise<Blob> {
    const glb = result.models ? placedAssetsToGlb(result, result.models) : sceneToGlb(result);
    return blobOf(await glb, "model/gltf-binary");
  },
  async saveSplats(result: Result): Promise<Blob> {
    const own = result.models && (await placedSplatsToZip(result, result.models));
    return blobOf(own ?? (await objectsToSplatZip(result.objects)), "application/zip");
  },
};

export type FilesApi = typeof api;
expose(api);
