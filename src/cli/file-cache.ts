import { existsSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import type { WeightsCache } from "../weights/weights.ts";
import { replaceFile } from "./staging.ts";

export function cacheFolder(env = process.env): string {
  return env.XDG_CACHE_HOME || join(homedir(), ".cache");
}

/** Bytes by key, each whole or absent. */
export function fileCache(folder: string): WeightsCache {
  return {
    has: async (key) => existsSync(join(folder, key)),
    read: (key) => readFile(join(folder, key)),
    async write(key, bytes) {
      await mkdir(dirname(join(folder, key)), { recursive: true });
      await replaceFile(join(folder, key), bytes);
    },
  };
}
