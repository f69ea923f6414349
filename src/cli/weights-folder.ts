import { existsSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { WeightsCache } from "../weights/weights.ts";
import { cacheFolder } from "./software-drivers.ts";

export function weightsFolder(
  folder = process.env.ROOMWRIGHT_MODELS || join(cacheFolder(process.env), "roomwright", "models"),
): WeightsCache {
  return {
    has: async (key) => existsSync(join(folder, key)),
    read: (key) => readFile(join(folder, key)),
    async write(key, bytes) {
      const path = join(folder, key);
      const unfinished = `${path}.${process.pid}`;
      await mkdir(dirname(path), { recursive: true });
      await writeFile(unfinished, bytes);
      await rename(unfinished, path);
    },
  };
}
