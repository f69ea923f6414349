import { lstat, mkdir, mkdtemp, readdir, rename, rm, rmdir, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";

export type WriteFile = (path: string, bytes: Uint8Array | string) => Promise<void>;

export interface OutFolder {
  path: string;
  /** The files and folders that may be written directly into it. */
  names: readonly string[];
  /** Whether files of those names may be replaced. Absent where the command offers no such choice. */
  overwrite?: boolean;
}

/** Checks the folder, then runs `work`. What that writes appears only once all of it has succeeded. */
export async function writeAllOrNothing<T>(
  out: OutFolder,
  work: (write: WriteFile) => Promise<T>,
): Promise<T> {
  if (!out.path) throw new Error("--out needs the name of a folder.");
  const folder = resolve(out.path);
  const cannotWrite = ({ code }: NodeJS.ErrnoException): never => {
    const isFile = code === "EEXIST" || code === "ENOTDIR";
    throw new Error(
      `Cannot write into ${out.path}: ${isFile ? "it is not a folder" : (REASONS[code ?? ""] ?? code)}.`,
    );
  };
  await requireFree(out);
  const firstCreated = await mkdir(folder, { recursive: true }).catch(cannotWrite);
  const staging = await mkdtemp(join(folder, ".unfinished-")).catch(cannotWrite);
  try {
    const result = await work(async (path, bytes) => {
      await mkdir(dirname(join(staging, path)), { recursive: true }).catch(cannotWrite);
      await writeFile(join(staging, path), bytes).catch(cannotWrite);
    });
    await requireFree(out);
    for (const name of await readdir(staging)) await rename(join(staging, name), join(folder, name));
    return result;
  } finally {
    await rm(staging, { recursive: true, force: true });
    // rmdir refuses a folder that holds anything, so this undoes only a failed run's.
    for (let made = folder; firstCreated && made.length >= firstCreated.length; made = dirname(made)) {
      await rmdir(made).catch(() => {});
    }
  }
}

const REASONS: Record<string, string> = {
  EACCES: "permission is denied",
  EROFS: "it is read-only",
  ENOSPC: "the disk is full",
};

async function requireFree({ path, names, overwrite }: OutFolder): Promise<void> {
  for (const name of names) {
    const existing = await lstat(join(path, name)).catch(() => undefined);
    if (!existing || (overwrite && existing.isFile())) continue;
    const option = overwrite === false && existing.isFile() ? ", or add --overwrite" : "";
    throw new Error(`${join(path, name)} already exists. Choose another --out${option}.`);
  }
}
