import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, resolve } from "pathe";
import { FileTree, fileTreeOf } from "../capture/file-tree.ts";
import { MODEL_FILE } from "../io/read-mesh.ts";
import type { Naming } from "../pipeline/assign-assets.ts";
import { type OpenedAssets, openAssets } from "../pipeline/open-assets.ts";
import { decodeWithSharp } from "./decode-with-sharp.ts";
import { filesAt } from "./open-capture-path.ts";

/** Opens models, and folders and zips of them. */
export async function openAssetPaths(paths: readonly string[], naming: Naming): Promise<OpenedAssets> {
  const all: OpenedAssets = { assets: [], notes: [] };
  for (const path of paths) {
    const files = await filesAt(path);
    const isModel = MODEL_FILE.test(path) && files[0]?.path === basename(path);
    const tree = isModel ? new LoneModel(path) : await fileTreeOf(path, files);
    const { assets, notes } = await openAssets(tree, decodeWithSharp, naming);
    all.assets.push(...assets);
    all.notes.push(...notes);
  }
  const unused = Object.entries(naming.assign ?? {}).find(
    ([, ids]) => !all.assets.some((asset) => asset.ids === ids),
  );
  if (unused)
    throw new Error(
      `--assign names ${unused[0]}, which is none of ${all.assets.map(({ name }) => name).join(", ")}.`,
    );
  return all;
}

/** One model, and what it refers to. Its folder may be a home folder, so that is not listed. */
class LoneModel extends FileTree {
  override readonly paths: readonly string[];

  constructor(path: string) {
    super(path, []);
    this.paths = [path.replaceAll("\\", "/")];
  }

  override find(folder: string, reference: string): string | undefined {
    const path = resolve(folder, reference);
    return existsSync(path) ? path : undefined;
  }

  override bytes(path: string): Promise<Uint8Array> {
    return readFile(path);
  }
}
