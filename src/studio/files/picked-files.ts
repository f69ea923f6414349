import { group } from "d3-array";
import type { Picked, PickedFile } from "../engine/source.ts";

/** What a file input holds. */
export function fromInput(files: Iterable<File>): Picked {
  return named([...files].map((file) => ({ path: file.webkitRelativePath || file.name, file })));
}

/** What was dropped, with folders walked. Call it during the event: the browser empties the list afterwards. */
export async function fromDrop({ items }: DataTransfer): Promise<Picked> {
  const found = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) return walk(entry, "");
    const file = item.getAsFile();
    return file ? [{ path: file.name, file }] : [];
  });
  const files = (await Promise.all(found)).flat();
  if (files.length === 0) throw new Error("What was dropped holds no files.");
  return named(files);
}

async function walk(entry: FileSystemEntry, folder: string): Promise<PickedFile[]> {
  const path = folder + entry.name;
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, ({ message }) => reject(new Error(`${path}: ${message}`))),
    );
    return [{ path, file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  // Chromium gives 100 entries a call.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) break;
    children.push(...batch);
  }
  return (await Promise.all(children.map((child) => walk(child, `${path}/`)))).flat();
}

/** The files of each folder or file that was given. */
export function itemsOf(files: PickedFile[]): PickedFile[][] {
  return [...group(files, rootOf).values()];
}

/** One folder or one file gives its name, and paths start inside that folder. */
export function named(files: PickedFile[]): Picked {
  if (itemsOf(files).length !== 1) return { name: "Capture", files, loose: true };
  return {
    name: rootOf(files[0]),
    files: files.map(({ path, file }) => ({ path: path.replace(/^[^/]*\//, ""), file })),
  };
}

function rootOf({ path }: PickedFile): string {
  return path.split("/")[0];
}
