import { readdir, readFile, stat } from "node:fs/promises";
import { join, resolve, sep } from "node:path";
import { isDepthModelKey } from "../../depth/depth-models.ts";
import { MANIFEST } from "../../flow/packs/manifest.ts";
import { captureRoot, sampleIn } from "../capture-path.ts";
import type { EngineJob } from "../engine-jobs.ts";
import { captureFilesAt } from "../open-capture-path.ts";
import { BUILT_ENGINE } from "../package-paths.ts";
import type { Recipe } from "../recipe.ts";
import { digest } from "./digest.ts";

/** Digests of all that a result depends on. */
export interface Fingerprint {
  /** What is the same for every scene: the settings, the options, the pack, the extensions and Roomwright's own code. */
  recipe: string;
  /** The scene's own files. */
  capture: string;
}

/** `names` are the files that are written. */
export async function recipeDigest(recipe: Recipe, names: readonly string[]): Promise<string> {
  const {
    packPath,
    extensions = [],
    lpipsPath,
    truthPath: _,
    resultPath: __,
    importOptions,
    ...rest
  } = recipe;
  const { masks, depthModel, ...options } = importOptions ?? {};
  // A converted pack's manifest has a digest of its weights.
  const pack = recipe.settings.pack ? [join(packPath, MANIFEST)] : await filesIn(packPath, /\.(onnx|json)$/);
  const code = [...(await filesIn(BUILT_ENGINE, /\.js$/)), ...extensions];
  return digest(
    [rest, options, names],
    await stampOf(lpipsPath),
    depthModel && (isDepthModelKey(depthModel) ? depthModel : await stampOf(depthModel)),
    ...(await Promise.all([...pack, ...code].map((path) => readFile(path)))),
  );
}

/** `outputs` are the absolute paths of the results, which may lie inside the capture's folder. */
export async function captureDigest(job: EngineJob, outputs: readonly string[]): Promise<string> {
  const { capturePath, importOptions, truthPath, resultPath } = job;
  return digest(
    sampleIn(capturePath) ?? (await stampOf(captureRoot(capturePath), outputs)),
    await stampOf(importOptions?.masks, outputs),
    await stampOf(truthPath),
    await stampOf(resultPath),
  );
}

/** Each file's name, size and time of change, as make and rsync go by: a data set is too large to read on every rerun. */
async function stampOf(path?: string, outputs: readonly string[] = []): Promise<unknown> {
  if (path === undefined) return undefined;
  const names = (await captureFilesAt(path)).map((file) => file.path).sort();
  const isFolder = (await stat(path)).isDirectory();
  const inside = outputs.filter((output) => output.startsWith(resolve(path) + sep));
  const stamps: unknown[] = [];
  for (const name of names) {
    const file = isFolder ? resolve(path, name) : path;
    // A file browser leaves hidden files about.
    if (/(^|[\\/])\.[^\\/]*$/.test(name) || inside.some((output) => (file + sep).startsWith(output + sep)))
      continue;
    const { size, mtimeMs } = await stat(file);
    stamps.push([name, size, Math.floor(mtimeMs)]);
  }
  return stamps;
}

async function filesIn(folder: string, names: RegExp): Promise<string[]> {
  return (await readdir(folder))
    .filter((name) => names.test(name))
    .sort()
    .map((name) => join(folder, name));
}
