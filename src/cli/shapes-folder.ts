import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { gunzipSync, gzipSync } from "node:zlib";
import type { FinishedShapes } from "../pipeline/finished-shapes.ts";
import { cacheFolder, fileCache } from "./file-cache.ts";

/** Asks the command to keep bytes in a file. The engine's process writes nothing, since it may outlive a killed command. */
export type Keep = (folder: string, key: string, bytes: Uint8Array) => Promise<void>;

/** Where a run keeps a converted pack's shapes until its result is written. */
export function shapesFolder(run: string): string {
  return join(cacheFolder(), "roomwright", "shapes", run);
}

export function shapesIn(folder: string, keep: Keep): FinishedShapes {
  return {
    // One that is missing or damaged is generated again.
    get: (key) =>
      fileCache(folder)
        .read(key)
        .then((bytes) => deserialize(gunzipSync(bytes)))
        .catch(() => undefined),
    set: (key, shape) => keep(folder, key, gzipSync(serialize(shape), { level: 1 })),
  };
}
