import { exportViews } from "../../pipeline/export-views.ts";
import type { PacklessOptions } from "../../pipeline/run.ts";
import { zipFiles } from "./zip-files.ts";

/** Each object's anchor and helpers, in the folders that the command's `views` writes. */
export async function zipViews(options: PacklessOptions): Promise<Blob> {
  const { files } = await exportViews(options);
  return zipFiles(async (add) => {
    for (const [path, bytes] of files) await add(path, bytes);
  });
}
