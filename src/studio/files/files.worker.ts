import { expose } from "comlink";
import type { Scene } from "../../pipeline/scene.ts";
import { objectsToSplatZip } from "../../project/object-splats.ts";
import { openProject, saveProject } from "../../project/project-file.ts";
import { sceneToGlb } from "../../project/scene-glb.ts";
import { openPicked } from "../engine/open-picked.ts";
import type { Picked } from "../engine/source.ts";

const blobOf = (bytes: Uint8Array, type: string): Blob =>
  new Blob([bytes as Uint8Array<ArrayBuffer>], { type });

const api = {
  /** Throws where the capture cannot be opened, so that a bad drop interrupts nothing. */
  async checkCapture(picked: Picked): Promise<void> {
    await openPicked(picked);
  },
  openProject: async (file: File): Promise<Scene> => openProject(new Uint8Array(await file.arrayBuffer())),
  saveProject: async (scene: Scene): Promise<Blob> =>
    blobOf(await saveProject(scene), "application/octet-stream"),
  saveGlb: async (scene: Scene): Promise<Blob> => blobOf(await sceneToGlb(scene), "model/gltf-binary"),
  saveSplats: async ({ objects }: Scene): Promise<Blob> =>
    blobOf(await objectsToSplatZip(objects), "application/zip"),
};

export type FilesApi = typeof api;
expose(api);
