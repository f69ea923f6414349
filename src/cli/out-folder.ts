import { lstat, mkdir, readdir, stat, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { Staging, tidyUp } from "./staging.ts";

type Contents = Uint8Array | string | Iterable<Uint8Array> | AsyncIterable<Uint8Array>;
export type WriteFile = (path: string, contents: Contents) => Promise<void>;

export interface Out {
  path: string;
  /** Whether what is in the way may be replaced. Absent where the command offers no such choice. */
  overwrite?: boolean;
}

export interface OutFolder extends Out {
  /** The files and folders that make up such a result, directly in it. `overwrite` removes them all. */
  names: readonly string[];
}

const REASONS: Record<string, string> = {
  EACCES: "permission is denied",
  EROFS: "it is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "the quota is used up",
  ENOENT: "a folder on the way is gone",
  EEXIST: "it is not a folder",
  ENOTDIR: "it is not a folder",
};

/** The folder holds other work. */
export class TakenError extends Error {}

/**
 * Checks the folder, then runs `work`. What that writes appears only once all of it has succeeded.
 * `sizes` has the bytes of each file that is written so far.
 */
export async function writeAllOrNothing<T>(
  out: OutFolder,
  work: (write: WriteFile, sizes: Record<string, number>) => Promise<T>,
): Promise<T> {
  const [folder, cannotWrite] = [folderOf(out), blamingFolder(out)];
  await tidyUp(folder).catch(cannotWrite);
  await inTheWay(out, out.names);
  const staging = await Staging.open(folder).catch(cannotWrite);
  try {
    const sizes: Record<string, number> = {};
    const result = await work(async (path, contents) => {
      const file = join(staging.files, path);
      await mkdir(dirname(file), { recursive: true }).catch(cannotWrite);
      await writeFile(file, contents).catch(cannotWrite);
      sizes[path] = (await stat(file)).size;
    }, sizes);
    // A command in another container cannot see that this one lives, and may have tidied its files away.
    for (const path of Object.keys(sizes)) await stat(join(staging.files, path)).catch(cannotWrite);
    const replaced = await inTheWay(out, [...out.names, ...(await readdir(staging.files))]);
    await staging.commit(replaced).catch(cannotWrite);
    return result;
  } finally {
    await staging.discard();
  }
}

export function folderOf({ path }: Out): string {
  if (!path) throw new Error("--out needs the name of a folder.");
  return resolve(path);
}

export function blamingFolder({ path }: Out): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    // What makes a file's chunks has errors of its own.
    if (!error.syscall) throw error;
    throw new Error(`Cannot write into ${path}: ${REASONS[error.code ?? ""] ?? error.code}.`, {
      cause: error,
    });
  };
}

/** Those of the names that exist. Without `overwrite` there must be none. */
export async function inTheWay({ path, overwrite }: Out, names: readonly string[]): Promise<string[]> {
  const existing: string[] = [];
  for (const name of new Set(names))
    if (await lstat(join(path, name)).catch(() => false)) existing.push(name);
  if (overwrite || existing.length === 0) return existing;
  const option = overwrite === false ? ", or add --overwrite" : "";
  throw new TakenError(`${join(path, existing[0])} already exists. Choose another --out${option}.`);
}

export const toJson = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
