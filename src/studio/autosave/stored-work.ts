import { sum } from "d3-array";
import { type TypedArray, toJson } from "../../project/plain-data.ts";
import type { Project } from "../../project/project.ts";
import { connect } from "../engine/connect.ts";
import type { Source } from "../engine/source.ts";
import type { AutosaveApi, StoredWork } from "./autosave.worker.ts";
import type { WorkEntry } from "./database.ts";
import { claim } from "./locks.ts";

/** Copying more to the worker at once would hold up the page. */
const BYTES_PER_MESSAGE = 2 ** 23;

const worker = connect<AutosaveApi>(
  () => new Worker(new URL("./autosave.worker.ts", import.meta.url), { type: "module" }),
);

/** Arrays never change, so each is sent to be digested only once. */
const digests = new WeakMap<TypedArray, string>();

/** One piece of work's place in the browser's storage. Only the tab that holds its lock writes to it. */
export class WorkStore {
  /** Absent until something is stored. */
  id?: string;
  #release?: () => void;
  #stored = new Set<string>();
  #capture?: WorkEntry["capture"];

  /** Work that another tab has open comes with a store of its own, and so becomes a copy once it changes. */
  static async open(id: string): Promise<StoredWork & { store: WorkStore }> {
    const [store, release] = [new WorkStore(), await claim(id)];
    try {
      const work = await worker.call((api) => api.load(id));
      for (const [name, array] of work.arrays) {
        const [digest] = name.split(".");
        digests.set(array, digest);
        if (release) store.#stored.add(digest);
      }
      if (release) [store.id, store.#release] = [id, release];
      return { ...work, store };
    } catch (error) {
      release?.();
      throw error;
    }
  }

  /** Saves take turns, since the worker holds one's arrays at a time. */
  async save(project: Project, source?: Source): Promise<void> {
    if (!isSecureContext) throw new Error("Browsers keep work only for pages that come over HTTPS.");
    const id = this.id ?? crypto.randomUUID();
    this.#release ??= await claim(id);
    this.id = id;
    this.#capture ??= source && (await worker.call((api) => api.describeCapture(source)));
    try {
      await this.#stage(project);
      const sizes = new Map<string, number>();
      const json = toJson(project, (array, path) => {
        const digest = digests.get(array) as string;
        sizes.set(digest, array.byteLength);
        return digest + path.slice(path.lastIndexOf("."));
      });
      const [document, used] = [JSON.stringify(json), new Set(sizes.keys())];
      const { survey, objects } = project.runs[project.shown];
      const entry = {
        id,
        name: survey.name,
        savedAt: Date.now(),
        runs: project.runs.length,
        objects: objects.length,
        picture: survey.views[survey.views.length >> 1]?.thumbnail,
        bytes: document.length + sum(sizes.values()),
        capture: this.#capture,
      };
      await worker.call((api) => api.commit(entry, document, used));
      this.#stored = used;
    } catch (error) {
      this.#stored.clear();
      throw error;
    }
  }

  /** Says whether the capture of the last save is stored too. It may take long, and saves go on meanwhile. */
  async keepCapture(source: Source): Promise<boolean> {
    const capture = this.#capture;
    return Boolean(
      capture && (await worker.call((api) => api.keepCapture(source, capture)).catch(() => false)),
    );
  }

  close(): void {
    this.#release?.();
  }

  async #stage(project: Project): Promise<void> {
    const fresh = new Set<TypedArray>();
    toJson(project, (array) => {
      if (!this.#stored.has(digests.get(array) ?? "")) fresh.add(array);
      return "";
    });
    for (const waiting = [...fresh]; waiting.length > 0; ) {
      const batch: TypedArray[] = [];
      for (let bytes = 0; waiting.length > 0 && bytes < BYTES_PER_MESSAGE; bytes += batch[0].byteLength)
        batch.unshift(waiting.pop() as TypedArray);
      const found = await worker.call((api) => api.stage(batch));
      for (const [i, array] of batch.entries()) digests.set(array, found[i]);
    }
  }
}
