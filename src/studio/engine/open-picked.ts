import type { Capture } from "../../capture/capture.ts";
import type { CaptureOptions } from "../../capture/capture-options.ts";
import { type FileTree, fileTreeOf } from "../../capture/file-tree.ts";
import { openCapture } from "../../capture/open-capture.ts";
import { browserPlatform } from "./browser-platform.ts";
import type { Picked } from "./source.ts";

export function treeOf({ name, files }: Picked): Promise<FileTree> {
  return fileTreeOf(
    name,
    files.map(({ path, file }) => ({ path, open: async () => file })),
  );
}

export async function openPicked(picked: Picked, options: CaptureOptions<Picked> = {}): Promise<Capture> {
  const masks = options.masks && (await treeOf(options.masks));
  return openCapture(await treeOf(picked), browserPlatform, { ...options, masks });
}
