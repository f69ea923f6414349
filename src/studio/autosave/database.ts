import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Thumbnail } from "../../pipeline/thumbnails.ts";
import type { Source } from "../engine/source.ts";

/** What the list of recent work shows. Every version keeps these fields. */
export interface WorkEntry {
  id: string;
  /** The project format's. */
  version: number;
  name: string;
  /** In milliseconds since 1970. */
  savedAt: number;
  runs: number;
  objects: number;
  picture?: Thumbnail;
  bytes: number;
  /** Its key among the captures, which holds it only if it fitted. */
  capture?: { key: string; bytes: number };
}

interface Stores extends DBSchema {
  entries: { key: string; value: WorkEntry };
  /** A project's JSON. */
  documents: { key: string; value: string };
  /** By the work, and a digest of the array. */
  arrays: { key: [string, string]; value: ArrayBuffer };
  /** Work on one capture shares its files. */
  captures: { key: string; value: Source };
}

export type Database = IDBPDatabase<Stores>;

/** Runs `work` on a connection of its own, so that no tab holds up a newer version's upgrade. */
export async function withDatabase<T>(work: (database: Database) => Promise<T>): Promise<T> {
  const database = await openDB<Stores>("roomwright-work", 1, {
    upgrade(fresh) {
      for (const store of ["entries", "documents", "arrays", "captures"] as const)
        fresh.createObjectStore(store);
    },
  }).catch((error: Error) => {
    if (error.name !== "VersionError") throw error;
    throw new Error("A newer Roomwright keeps the work in this browser. Reload the page to get it.");
  });
  try {
    return await work(database);
  } finally {
    database.close();
  }
}

/** An array key sorts after every string. */
export const arraysOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

/** Newest first. An entry names a capture only if that is stored. */
export function listWork(): Promise<WorkEntry[]> {
  return withDatabase(async (database) => {
    const [entries, kept] = [await database.getAll("entries"), await database.getAllKeys("captures")];
    return entries
      .map(({ capture, ...entry }) => (capture && kept.includes(capture.key) ? { ...entry, capture } : entry))
      .sort((a, b) => b.savedAt - a.savedAt);
  });
}

/** Its capture goes too, unless other work is on it. */
export function removeWork(id: string): Promise<void> {
  return withDatabase(async (database) => {
    const transaction = database.transaction(["entries", "documents", "arrays", "captures"], "readwrite");
    const entries = await transaction.objectStore("entries").getAll();
    const key = entries.find((entry) => entry.id === id)?.capture?.key;
    const isShared = entries.some((entry) => entry.id !== id && entry.capture?.key === key);
    await Promise.all([
      transaction.objectStore("entries").delete(id),
      transaction.objectStore("documents").delete(id),
      transaction.objectStore("arrays").delete(arraysOf(id)),
      key && !isShared && transaction.objectStore("captures").delete(key),
      transaction.done,
    ]);
  });
}
