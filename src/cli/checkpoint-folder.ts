import { open, readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { CheckpointError, type RandomAccessFile } from "../checkpoints/checkpoint.ts";
import type { CheckpointFolder } from "../flow/packs/converted/convert.ts";

/** A download keeps its checkpoints in a folder of their own, and may itself lie in a clone of the code. */
const MAX_DEPTH = 3;
/** Node reads at most 2 GiB in one call. */
const MAX_READ_BYTES = 2 ** 30;

export async function openCheckpointFolder(name: string): Promise<CheckpointFolder> {
  const below = async (folder: string, depth: number): Promise<string[]> => {
    // Hidden folders hold a downloader's own copies. Links are followed, since the hub's cache is made of them.
    const names = (await readdir(join(name, folder))).filter((entry) => !entry.startsWith("."));
    const paths = names.map((entry) => (folder ? `${folder}/${entry}` : entry));
    const deeper = depth < MAX_DEPTH ? paths.map((path) => below(path, depth + 1).catch(() => [])) : [];
    return [...paths, ...(await Promise.all(deeper)).flat()];
  };
  const paths = await below("", 0).catch(({ code }) => {
    const reasons: Record<string, string> = {
      ENOENT: "does not exist",
      ENOTDIR: "is a file. Give the folder that holds it",
    };
    throw new Error(`${name} ${reasons[code] ?? `cannot be read (${code})`}.`);
  });
  return { name, paths, open: (path) => openFile(join(name, path)) };
}

/** Not `openAsBlob`, which in Node 20 loses all of a file past 4 GB. */
export async function openFile(name: string): Promise<RandomAccessFile> {
  const unreadable = ({ code }: NodeJS.ErrnoException): never => {
    throw new CheckpointError(name, `it cannot be read (${code})`);
  };
  const { size } = await stat(name).catch(unreadable);
  const read = async (offset: number, length: number): Promise<Uint8Array<ArrayBuffer>> => {
    const bytes = new Uint8Array(Math.max(0, Math.min(length, size - offset)));
    const handle = await open(name);
    try {
      for (let at = 0; at < bytes.length; ) {
        const { bytesRead } = await handle.read(
          bytes,
          at,
          Math.min(bytes.length - at, MAX_READ_BYTES),
          offset + at,
        );
        if (bytesRead === 0) return bytes.slice(0, at);
        at += bytesRead;
      }
      return bytes;
    } finally {
      await handle.close();
    }
  };
  return { name, size, read: (offset, length) => read(offset, length).catch(unreadable) };
}
