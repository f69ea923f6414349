import { resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../..");
const folder = resolve(ROOT, "test-results/fixtures");

export const SPLAT_COUNT = 4000;

/** Made afresh for each run of the tests. */
export const FIXTURES = {
  folder: resolve(folder, "tiny room"),
  zip: resolve(folder, "zipped.zip"),
  /** Its poses are sound, so it fails only once a run reads its images. */
  damagedZip: resolve(folder, "damaged.zip"),
  /** Two crates, with colour as a video and labels on a mesh. */
  scanNetPlusPlus: resolve(folder, "0a5c013435"),
  /** The capture's one object. */
  truth: resolve(folder, "truth.glb"),
  /** That object out of place, and named for its instance. */
  splats: resolve(folder, "Coffee_Table.ply"),
  /** Likewise, but named for none. */
  obj: ["mine.obj", "mine.mtl", "paint.png"].map((name) => resolve(folder, name)),
  lpips: resolve(folder, "distance.onnx"),
  /** Tiny graphs under the names of SAM 2's files. */
  segmenter: resolve(folder, "segmenter"),
  painted: resolve(folder, "painted.roomwright"),
  /** One on the floor, one in the air, and one hidden. */
  crates: resolve(folder, "crates.roomwright"),
  crossed: resolve(folder, "crossed.roomwright"),
  tinyCheckpoints: resolve(folder, "checkpoints"),
  /** SAM 3D Objects at its smallest, with random weights. */
  tinyPack: resolve(folder, "tiny pack"),
  /** It exists only where the reference vectors do. */
  referencePack: resolve(folder, "reference pack"),
  /** Two tetrahedra. */
  project: resolve(folder, "tiny.roomwright"),
};
