import { openAsBlob } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { blaming, type Capture, CaptureError } from "../capture/capture.ts";
import type { CaptureOptions } from "../capture/capture-options.ts";
import { fileTreeOf, type SourceFile } from "../capture/file-tree.ts";
import { requireFileCount } from "../capture/limits.ts";
import { NEIGHBOURS } from "../capture/neighbours.ts";
import { openCapture } from "../capture/open-capture.ts";
import { captureRoot } from "./capture-path.ts";
import { nodePlatform } from "./node-platform.ts";
import { unreadable } from "./read-user-file.ts";

/** Opens a capture's folder or zip, with what its data set keeps beside it. */
export async function openCapturePath(path: string, options: CaptureOptions<string> = {}): Promise<Capture> {
  const root = captureRoot(path);
  const tree = await fileTreeOf(basename(resolve(root)), await captureFilesAt(root));
  const masks =
    options.masks === undefined ? undefined : await fileTreeOf(options.masks, await filesAt(options.masks));
  return openCapture(tree, nodePlatform, { ...options, masks });
}

export async function captureFilesAt(root: string): Promise<SourceFile[]> {
  const files = await filesAt(root);
  return (await stat(root)).isFile() ? files : [...files, ...(await neighboursOf(root, files))];
}

async function neighboursOf(root: string, files: SourceFile[]): Promise<SourceFile[]> {
  const found: SourceFile[] = [];
  for (const { marker, folder, names } of NEIGHBOURS) {
    if (!files.some(({ path }) => marker.test(path))) continue;
    const place = folder(basename(resolve(root)));
    const entries = await readdir(resolve(root, place)).catch((): string[] => []);
    for (const name of entries.filter((entry) => names.test(entry))) {
      found.push({ path: `${place}/${name}`, open: () => openFile(resolve(root, place, name)) });
    }
  }
  return found;
}

async function openFile(path: string): Promise<Blob> {
  const blob = await openAsBlob(path);
  // Node 20 keeps a Blob's size in 32 bits, and would read the wrong part of a larger file.
  if (blob.size !== (await stat(path)).size) {
    throw new CaptureError(
      `${path} is over 4 GiB, which this Node cannot open. Unpack it, or use Node 22 or later.`,
    );
  }
  return blob;
}

/** All that a folder holds, or one file. */
export async function filesAt(path: string): Promise<SourceFile[]> {
  const entry = await stat(path).catch(unreadable(path));
  return entry.isDirectory()
    ? blaming(path, "cannot be read", () => listFiles(path))
    : [{ path: basename(path), open: () => openFile(path) }];
}

/** Follows links, since data sets are often put together with them, but never round a loop. */
async function listFiles(root: string): Promise<SourceFile[]> {
  const files: SourceFile[] = [];
  const visit = async (folder: string, ancestors: string[]): Promise<void> => {
    const real = await realpath(join(root, folder));
    if (ancestors.includes(real)) return;
    for (const entry of await readdir(real, { withFileTypes: true })) {
      const [path, onDisk] = [join(folder, entry.name), join(real, entry.name)];
      const target = entry.isSymbolicLink() ? await stat(onDisk).catch(() => undefined) : entry;
      if (target?.isFile()) files.push({ path, open: () => openFile(onDisk) });
      else if (target?.isDirectory() && !entry.name.startsWith(".")) await visit(path, [...ancestors, real]);
      requireFileCount(root, files.length);
    }
  };
  await visit(".", []);
  return files;
}
