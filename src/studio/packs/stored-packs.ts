import type { ConvertedManifest } from "../../flow/packs/converted/manifest.ts";
import { MANIFEST, readManifest } from "../../flow/packs/manifest.ts";

// Converted packs are copied into the site's own file system, which the page and its workers share.

/** It keeps another tab from taking a copy that is under way for one that was abandoned. */
const LOCK = "roomwright-packs";

async function packsFolder(): Promise<FileSystemDirectoryHandle> {
  return (await navigator.storage.getDirectory()).getDirectoryHandle("packs", { create: true });
}

export async function storedPackFile(id: string, name: string): Promise<File> {
  try {
    const folder = await (await packsFolder()).getDirectoryHandle(id);
    return await (await folder.getFileHandle(name)).getFile();
  } catch (cause) {
    throw new Error("the browser no longer holds it. Add the pack again.", { cause });
  }
}

export async function bytesOf(file: Blob | Promise<Blob>): Promise<Uint8Array> {
  return new Uint8Array(await (await file).arrayBuffer());
}

/** It clears away any copy that did not finish. */
export function listStoredPacks(): Promise<ConvertedManifest[]> {
  return navigator.locks.request(LOCK, async () => {
    const packs: ConvertedManifest[] = [];
    for await (const id of (await packsFolder()).keys()) {
      const file = await storedPackFile(id, MANIFEST).catch(() => undefined);
      if (!file?.size) await removeStoredPack(id);
      else
        await readManifest(() => bytesOf(file)).then(
          (pack) => pack.kind !== "built-in" && packs.push(pack),
          () => {},
        );
    }
    return packs;
  });
}

/** The manifest goes last, so a pack that has one is whole. */
export function storePack(id: string, files: readonly File[], onFile: (done: number) => void): Promise<void> {
  // Otherwise a browser that is short of disk may drop it.
  void navigator.storage.persist();
  const ordered = files.toSorted((a, b) => Number(a.name === MANIFEST) - Number(b.name === MANIFEST));
  return navigator.locks.request(LOCK, async () => {
    const folder = await (await packsFolder()).getDirectoryHandle(id, { create: true });
    for (const [i, file] of ordered.entries()) {
      await file
        .stream()
        .pipeTo(await (await folder.getFileHandle(file.name, { create: true })).createWritable());
      onFile(i + 1);
    }
  });
}

export async function removeStoredPack(id: string): Promise<void> {
  await (await packsFolder()).removeEntry(id, { recursive: true });
}
