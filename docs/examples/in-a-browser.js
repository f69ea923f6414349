import * as ort from "onnxruntime-web/webgpu";
import { checkCapture, PRESETS, reconstruct } from "roomwright";
import { openCapture, openGpu, openPack, openRuntime } from "roomwright/browser";

/** @param {File[]} files A zip, or a folder's files. */
export async function reconstructFiles(files) {
  const runtime = await openRuntime(await openGpu(), ort);
  // A copy of node_modules/roomwright/public/pack, among your site's own files.
  const pack = await openPack(new URL("/pack/", location.href).href, runtime);
  const capture = await checkCapture(await openCapture(files));
  return reconstruct({ gpu: runtime.gpu, pack, capture, settings: PRESETS.best });
}
