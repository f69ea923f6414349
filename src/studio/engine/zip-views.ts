import { BlobWriter, Uint8ArrayReader, ZipWriter } from "@zip.js/zip.js";
import { exportViews } from "../../pipeline/export-views.ts";
import type { PacklessOptions } from "../../pipeline/run.ts";
import { ZIP_OPTIONS } from "../../project/project-file.ts";

/** Each object's anchor and helpers, in the folders that the command's `views` writes. */
export async function zipViews(options: PacklessOptions): Promise<Blob> {
  const { files } = await exportViews(options);
  const zip = new ZipWriter(new BlobWriter("application/zip"), ZIP_OPTIONS);
  for (const [path, bytes] of files)
    await zip.add(path, new Uint8ArrayReader(bytes), /\.(png|jpg|webp)$/.test(path) ? { level: 0 } : {});
  return zip.close();
}
