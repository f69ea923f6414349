import { expose } from "comlink";
import { sum } from "d3-array";
import { digestOf } from "../../flow/digest.ts";
import { checkedProject, PROJECT_VERSION, requireKnownVersion } from "../../project/manifest.ts";
import { arrayFrom, bytesOf, fromJson, type TypedArray } from "../../project/plain-data.ts";
import type { Project } from "../../project/project.ts";
import type { Source } from "../engine/source.ts";
import { arraysOf, type WorkEntry, withDatabase } from "./database.ts";

export interface StoredWork {
  project: Project;
  /** The project's arrays, by their stored names. */
  arrays: Map<string, TypedArray>;
  /** Absent where the capture was not kept. */
  source?: Source;
}

/** A copy of more takes minutes, and is seldom what the user wants of their disk. */
const MAX_CAPTURE_BYTES = 2 ** 31;
/** Of the free space, so that the results always have room. */
const MAX_CAPTURE_SHARE = 0.5;

/** Arrays that wait for `commit`, by digest. */
const staged = new Map<string, ArrayBuffer>();

const api = {
  /** Gives each array's digest. */
  stage(arrays: TypedArray[]): Promise<string[]> {
    return Promise.all(
      arrays.map(async (array) => {
        const { buffer } = bytesOf(array).slice();
        const digest = await digestOf(buffer);
        staged.set(digest, buffer);
        return digest;
      }),
    );
  },

  /** One transaction, so a crash or a full disk leaves the save before it whole. It writes only new arrays. */
  commit(entry: Omit<WorkEntry, "version">, document: string, digests: Set<string>): Promise<void> {
    const { id } = entry;
    return withDatabase(async (database) => {
      const stores = ["entries", "documents", "arrays"] as const;
      const transaction = database.transaction(stores, "readwrite", { durability: "strict" });
      const arrays = transaction.objectStore("arrays");
      const stored = new Set((await arrays.getAllKeys(arraysOf(id))).map(([, digest]) => digest));
      const added = [...digests].filter((digest) => !stored.has(digest));
      if (added.some((digest) => !staged.has(digest)))
        throw new Error("The browser has cleared its storage.");
      await Promise.all([
        transaction.done,
        ...[...stored].filter((digest) => !digests.has(digest)).map((digest) => arrays.delete([id, digest])),
        ...added.map((digest) => arrays.put(staged.get(digest) as ArrayBuffer, [id, digest])),
        transaction.objectStore("documents").put(document, id),
        transaction.objectStore("entries").put({ ...entry, version: PROJECT_VERSION }, id),
      ]).catch((error) => {
        // The requests only say that they were aborted.
        throw transaction.error ?? error;
      });
    }).finally(() => staged.clear());
  },

  /** A capture is known by its files' paths, sizes and dates, and by its options. */
  async describeCapture(source: Source): Promise<NonNullable<WorkEntry["capture"]>> {
    const sizes: number[] = [];
    const listing = JSON.stringify(source, (_, value) => {
      if (!(value instanceof File)) return value;
      sizes.push(value.size);
      return [value.size, value.lastModified];
    });
    return { key: await digestOf(listing), bytes: sum(sizes) };
  },

  /** Says whether the capture is now stored. */
  keepCapture(source: Source, { key, bytes }: NonNullable<WorkEntry["capture"]>): Promise<boolean> {
    return withDatabase(async (database) => {
      if (await database.getKey("captures", key)) return true;
      const { quota = 0, usage = 0 } = await navigator.storage.estimate();
      if (bytes > Math.min(MAX_CAPTURE_BYTES, MAX_CAPTURE_SHARE * (quota - usage))) return false;
      await database.put("captures", source, key);
      return true;
    });
  },

  load(id: string): Promise<StoredWork> {
    return withDatabase(async (database) => {
      // Another tab may be saving it, so all of it is read at one moment.
      const transaction = database.transaction(["entries", "documents", "arrays"]);
      const entry = await transaction.objectStore("entries").get(id);
      if (!entry) throw new Error("It is no longer stored in this browser.");
      requireKnownVersion(entry.version);
      const [document = "", keys, buffers] = await Promise.all([
        transaction.objectStore("documents").get(id),
        transaction.objectStore("arrays").getAllKeys(arraysOf(id)),
        transaction.objectStore("arrays").getAll(arraysOf(id)),
      ]);
      const stored = new Map(keys.map(([, digest], i) => [digest, buffers[i]]));
      const arrays = new Map<string, TypedArray>();
      const data = fromJson(JSON.parse(document), (name) => {
        const array = arrays.get(name) ?? arrayFrom(name, stored.get(name.split(".")[0]));
        arrays.set(name, array);
        return array;
      });
      const source = entry.capture && (await database.get("captures", entry.capture.key));
      return { project: checkedProject(data), arrays, source };
    });
  },
};

export type AutosaveApi = typeof api;
expose(api);
