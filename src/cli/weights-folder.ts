import { join } from "node:path";
import type { WeightsCache } from "../weights/weights.ts";
import { cacheFolder, fileCache } from "./file-cache.ts";

export function weightsFolder(
  folder = process.env.ROOMWRIGHT_MODELS || join(cacheFolder(), "roomwright", "models"),
): WeightsCache {
  return fileCache(folder);
}
