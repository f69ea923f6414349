import { openAsBlob } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { blaming, type Capture, CaptureError } from "../capture/capture.ts";
import type { CaptureOptions } from "../capture/capture-options.ts";
import { fileTreeOf, type SourceFile } from "../capture/file-tree.ts";
import { openCapture } from "../capture/open-capture.ts";
import { decodeWithSharp } from "./decode-with-sharp.ts";

/** A larger tree is a home folder or a whole data set, named by mistake. */
const MAX_FILES = 200_000;

/** Opens a capture's folder or zip. Its `transforms.json` stands for the folder. */
export async function openCapturePath(path: string, options: CaptureOptions<string> = {}): Promise<Capture> {
  const name = basename(resolve(path));
  const files = await filesAt(path);
  if (name === "transforms.json" && files[0]?.path === name) return openCapturePath(dirname(path), options);
  const masks =
    options.masks === undefined ? undefined : await fileTreeOf(options.masks, await filesAt(options.masks));
  return openCapture(await fileTreeOf(name, files), decodeWithSharp, { ...options, masks });
}

/** All that a folder holds, or one file. */
export async function filesAt(path: string): Promise<SourceFile[]> {
  const entry = await stat(path).catch(({ code }: NodeJS.ErrnoException) => {
    throw new CaptureError(`${path} ${code === "ENOENT" ? "does not exist" : `cannot be read (${code})`}.`);
  });
  // Node 20 keeps a Blob's size in 32 bits, and would read the wrong end of a larger zip.
  if (entry.isFile() && entry.size >= 2 ** 32 && (await openAsBlob(path)).size !== entry.size) {
    throw new CaptureError(
      `${path} is over 4 GiB, which this Node cannot open. Unpack it, and name the folder.`,
    );
  }
  return entry.isDirectory()
    ? blaming(path, "cannot be read", () => listFiles(path))
    : [{ path: basename(path), open: () => openAsBlob(path) }];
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
      if (target?.isFile()) files.push({ path, open: () => openAsBlob(onDisk) });
      else if (target?.isDirectory() && !entry.name.startsWith(".")) await visit(path, [...ancestors, real]);
      if (files.length > MAX_FILES) {
        throw new CaptureError(`${root} holds more than ${MAX_FILES} files. Name the capture's own folder.`);
      }
    }
  };
  await visit(".", []);
  return files;
}
