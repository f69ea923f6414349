import { expose } from "comlink";
import { objectsToSplatZip } from "../../exports/object-splats.ts";
import { placedAssetsToGlb, placedSplatsToZip } from "../../exports/placed-assets.ts";
import { sceneToGlb } from "../../exports/scene-glb.ts";
import { openProject, projectToBlob } from "../../project/project-file.ts";
import type { Result } from "../engine/model.ts";
import { joinCapture } from "./join-capture.ts";
import { openModels } from "./open-models.ts";
import { openProjectAmong } from "./open-project.ts";
import { sortDrop } from "./sort-drop.ts";

const blobOf = (bytes: Uint8Array, type: string): Blob =>
  new Blob([bytes as Uint8Array<ArrayBuffer>], { type });

const api = {
  sortDrop,
  openModels,
  openProject,
  openProjectAmong,
  joinCapture,
  projectToBlob,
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
