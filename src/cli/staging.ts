// A result is put together in a hidden folder, and then renamed into place, so that a kill at any moment loses nothing.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rename, rm, stat, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";

const HOST = createHash("sha256").update(hostname()).digest("hex").slice(0, 8);
const UNFINISHED = /^\.roomwright-unfinished-([0-9a-f]{8})-(\d+)-\w{6}$/;
/** A whole result that is being moved into the folder around it. There is one at a time, so it is also a lock. */
const FINISHING = ".roomwright-finishing";
/** Whether another machine's process lives cannot be seen from here. */
const ABANDONED_AFTER_MILLISECONDS = 24 * 3600_000;
const [WAITS, WAIT_MILLISECONDS] = [30, 100];

export class Staging {
  /** Where the result's files go. */
  readonly files: string;

  private constructor(
    private readonly root: string,
    private readonly folder: string,
  ) {
    this.files = join(root, "new");
  }

  /** For a result in `folder`, which need not exist. */
  static async open(folder: string): Promise<Staging> {
    const name = `.roomwright-unfinished-${HOST}-${process.pid}-`;
    const staging = new Staging(await mkdtemp(join(nearestExisting(folder), name)), folder);
    await mkdir(staging.files);
    return staging;
  }

  /** A new folder appears in one step. In one that exists, the files move one by one, and `tidyUp` moves any that a kill left. */
  async commit(replaced: readonly string[]): Promise<void> {
    const { root, files, folder } = this;
    await mkdir(dirname(folder), { recursive: true });
    if (!existsSync(folder) && (await renamedUnlessTaken(files, folder))) return;
    for (const name of replaced) await mkdir(join(root, "old", name), { recursive: true });
    while (!(await renamedUnlessTaken(root, join(folder, FINISHING)))) await finishAbandoned(folder);
    await finish(folder, root);
  }

  discard(): Promise<void> {
    return rm(this.root, { recursive: true, force: true });
  }
}

/** Writes or replaces one file in one step. */
export async function replaceFile(path: string, contents: string | Uint8Array): Promise<void> {
  const staging = await Staging.open(dirname(path));
  try {
    await writeFile(join(staging.files, "file"), contents);
    await rename(join(staging.files, "file"), path);
  } finally {
    await staging.discard();
  }
}

/** Completes a result that a killed command had begun to move into `folder`, and deletes what others left unfinished. */
export async function tidyUp(folder: string): Promise<void> {
  await finishAbandoned(folder);
  for (const place of new Set([folder, dirname(folder)].map(nearestExisting))) {
    for (const name of await namesIn(place)) {
      const [, host, pid] = name.match(UNFINISHED) ?? [];
      if (!host) continue;
      const path = join(place, name);
      const changed = (await stat(path).catch(() => undefined))?.mtimeMs ?? Date.now();
      const isAbandoned =
        host === HOST ? !isRunning(Number(pid)) : Date.now() - changed > ABANDONED_AFTER_MILLISECONDS;
      // It may be another user's.
      if (isAbandoned) await rm(path, { recursive: true, force: true }).catch(() => {});
    }
  }
}

async function finishAbandoned(folder: string): Promise<void> {
  for (let wait = 0; wait < WAITS; wait++) {
    if (!existsSync(join(folder, FINISHING))) return;
    await setTimeout(WAIT_MILLISECONDS);
  }
  const trash = await Staging.open(folder);
  await finish(folder, join(trash.files, "finished"));
  await trash.discard();
}

/** Each step may be taken twice. A JSON file says that its result is there, so those leave first and come last. */
async function finish(folder: string, trash: string): Promise<void> {
  const [old, files] = ["old", "new"].map((name) => join(folder, FINISHING, name));
  const inOrder = async (place: string): Promise<string[]> =>
    (await namesIn(place)).sort((a, b) => Number(a.endsWith(".json")) - Number(b.endsWith(".json")));
  for (const name of (await inOrder(old)).reverse()) {
    if (!existsSync(join(old, name, name))) await renameIfThere(join(folder, name), join(old, name, name));
  }
  for (const name of await inOrder(files)) await renameIfThere(join(files, name), join(folder, name));
  await renameIfThere(join(folder, FINISHING), trash);
}

function renameIfThere(from: string, to: string): Promise<void> {
  return rename(from, to).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
  });
}

function renamedUnlessTaken(from: string, to: string): Promise<boolean> {
  return rename(from, to).then(
    () => true,
    // Windows has no code of its own for a folder that is in the way.
    (error: NodeJS.ErrnoException) =>
      error.code === "ENOTEMPTY" || existsSync(to) ? false : Promise.reject(error),
  );
}

function nearestExisting(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));
}

export function namesIn(folder: string): Promise<string[]> {
  return readdir(folder).catch(() => []);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}
