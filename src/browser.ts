// `roomwright/browser`: the library's inputs, on a page or in a worker.
import type { Capture } from "./capture/capture.ts";
import type { CaptureOptions } from "./capture/capture-options.ts";
import { openPicked } from "./studio/engine/open-picked.ts";
import { fromInput } from "./studio/files/picked-files.ts";

export { fetchPack as openPack } from "./studio/engine/fetch-pack.ts";
export { openBrowserGpu as openGpu } from "./studio/engine/open-browser-gpu.ts";
export { runtimeOn as openRuntime } from "./studio/engine/runtime-on.ts";

/** A zip, or a folder's files, as a file input gives them. */
export function openCapture(
  files: Iterable<File>,
  { masks, ...options }: CaptureOptions<Iterable<File>> = {},
): Promise<Capture> {
  return openPicked(fromInput(files), { ...options, masks: masks && fromInput(masks) });
}
