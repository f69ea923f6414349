import { SEGMENTER_MODEL } from "../../segmentation/segmenter-model.ts";
import { isCached, obtainWeights, type Weights, weightsAmong } from "../../weights/weights.ts";
import type { Picked } from "../engine/source.ts";
import { browserWeightsCache as cache } from "../engine/weights-cache.ts";

/** The model on huggingface.co, a folder of the user's, or the browser's copy of the last such folder. */
export type SegmenterChoice = "hub" | "own" | Picked;

const OWN_KEYS = SEGMENTER_MODEL.files.map(({ path }) => `own-segmenter/${path}`);

/** The choices that need neither a download nor a folder. */
export async function cachedSegmenters(): Promise<Record<"hub" | "own", boolean>> {
  const own = await Promise.all(OWN_KEYS.map((key) => cache.has(key)));
  return { hub: await isCached(SEGMENTER_MODEL, cache), own: own.every(Boolean) };
}

/** A folder is kept for the next visit only once `load` has taken it. */
export async function withSegmenterWeights<T>(
  choice: SegmenterChoice,
  onProgress: (fraction: number) => void,
  load: (weights: Weights) => Promise<T>,
): Promise<T> {
  if (choice === "hub") return load(await obtainWeights(SEGMENTER_MODEL, cache, { onProgress }));
  if (choice === "own") return load(await Promise.all(OWN_KEYS.map((key) => cache.read(key))));
  const files = choice.files.map(({ path, file }) => ({ path, open: async () => file }));
  const weights = await weightsAmong(SEGMENTER_MODEL, files);
  const loaded = await load(weights);
  for (const [i, key] of OWN_KEYS.entries()) await cache.write(key, weights[i]);
  return loaded;
}
