import { resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../..");
const folder = resolve(ROOT, "test-results/fixtures");

/** Made afresh for each run of the tests. */
export const FIXTURES = {
  folder: resolve(folder, "tiny room"),
  zip: resolve(folder, "zipped.zip"),
  /** Its poses are sound, so it fails only once a run reads its images. */
  damagedZip: resolve(folder, "damaged.zip"),
  project: resolve(ROOT, "src/project/fixtures/version-1.roomwright"),
};
