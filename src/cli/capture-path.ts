import { basename, dirname } from "node:path";
import { CaptureError } from "../capture/capture.ts";
import { isSampleKey, SAMPLE_KEYS, type SampleKey } from "../procedural/samples/catalogue.ts";

export const SAMPLE_PREFIX = "sample:";

/** The file by which people know each of these captures stands for its folder. */
const INDEX_FILE = /^(transforms\.json|traj(_w_c)?\.txt|odometry\.csv)$/;

export function captureRoot(path: string): string {
  return INDEX_FILE.test(basename(path)) ? dirname(path) : path;
}

/** The sample room that the path names, if it is of that form. */
export function sampleIn(path: string): SampleKey | undefined {
  if (!path.startsWith(SAMPLE_PREFIX)) return undefined;
  const key = path.slice(SAMPLE_PREFIX.length);
  if (isSampleKey(key)) return key;
  throw new CaptureError(`There is no ${path}. The samples are ${SAMPLE_KEYS.join(", ")}.`);
}
