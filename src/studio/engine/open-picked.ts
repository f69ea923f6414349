import type { Capture } from "../../capture/capture.ts";
import { fileTreeOf } from "../../capture/file-tree.ts";
import { openCapture } from "../../capture/open-capture.ts";
import { decodeImage } from "./decode-image.ts";
import type { Picked } from "./source.ts";

export async function openPicked({ name, files }: Picked): Promise<Capture> {
  const entries = files.map(({ path, file }) => ({ path, open: async () => file }));
  return openCapture(await fileTreeOf(name, entries), decodeImage);
}
