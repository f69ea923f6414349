import { readFile } from "node:fs/promises";
import { Uint8ArrayReader, ZipReader } from "@zip.js/zip.js";

/** A zip's files by path, in its own order. */
export async function unzip(path: string): Promise<Record<string, Uint8Array>> {
  const files: Record<string, Uint8Array> = {};
  const zip = new ZipReader(new Uint8ArrayReader(new Uint8Array(await readFile(path))));
  for (const entry of await zip.getEntries())
    if (!entry.directory) files[entry.filename] = new Uint8Array(await entry.arrayBuffer());
  return files;
}
