import type { Capture } from "../../capture/capture.ts";
import { type FileTree, fileTreeOf } from "../../capture/file-tree.ts";
import { openCapture } from "../../capture/open-capture.ts";
import { decodeImage } from "./decode-image.ts";
import type { Picked } from "./source.ts";

export function treeOf({ name, files }: Picked): Promise<FileTree> {
  return fileTreeOf(
    name,
    files.map(({ path, file }) => ({ path, open: async () => file })),
  );
}

export async function openPicked(picked: Picked): Promise<Capture> {
  return openCapture(await treeOf(picked), decodeImage);
}
