import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { type ImportOptions, importOptionsSchema } from "../capture/check/import-options.ts";
import { isDepthModelKey } from "../depth/depth-models.ts";
import { readManifest } from "../flow/packs/manifest.ts";
import { PRESETS, type Settings, settingsSchema } from "../pipeline/settings.ts";
import { importOptionsOf } from "./commands/capture-options.ts";
import type { RunFlags } from "./commands/run-options.ts";
import { settingsOf } from "./commands/settings-options.ts";
import type { EngineJob } from "./engine-jobs.ts";
import { loadExtensionPaths } from "./load-extension-paths.ts";
import { isProjectPath, openProjectPath } from "./open-project-path.ts";
import { BUILT_IN_PACK } from "./package-paths.ts";
import { printLines } from "./progress.ts";
import { readText } from "./read-user-file.ts";

/** What a command does to each of its captures. */
export type Recipe = Omit<EngineJob, "capturePath">;

interface Saved extends Pick<EngineJob, "settings" | "corrections"> {
  options?: ImportOptions;
}

const reportSchema = z.object({
  settings: z.looseObject({ preset: settingsSchema.shape.preset }),
  capture: z.object({ options: importOptionsSchema.optional() }).optional(),
});

/** Loads the extensions, and reads the pack's manifest and any saved settings. */
export async function recipeOf(
  flags: RunFlags,
  { isDataSet = false, generates = true } = {},
): Promise<Recipe> {
  const { extension: extensions, pack: packPath = BUILT_IN_PACK, settings: savedPath } = flags;
  await loadExtensionPaths(extensions);
  const manifest = await readManifest((name) => readFile(join(packPath, name)));
  let saved = savedPath === undefined ? undefined : await readSaved(savedPath);
  // Objects' own settings, masks and capture options fit only the capture that they were chosen for.
  if (saved && isDataSet) saved = { settings: { ...saved.settings, objects: {} } };
  const { masks, depthModel } = saved?.options ?? {};
  // A result keeps no paths, only names.
  const lacking = [
    generates && saved?.settings.pack && !flags.pack && `the model pack ${saved.settings.pack}. Add --pack`,
    masks && !flags.masks && `the masks ${masks}. Add --masks`,
    depthModel && !isDepthModelKey(depthModel) && !flags.depthModel && `${depthModel}. Add --depth-model`,
  ].find(Boolean);
  if (lacking) throw new Error(`${savedPath} was made with ${lacking}, with its path.`);
  const taken = [...Object.keys(saved?.options ?? {}), ...(saved?.corrections ? ["corrected masks"] : [])];
  if (taken.length > 0) printLines([`Note: ${savedPath} also gives, for the capture: ${taken.join(", ")}.`]);
  return {
    settings: settingsOf(flags, "id" in manifest ? manifest.id : "", saved?.settings),
    importOptions: { ...saved?.options, ...importOptionsOf(flags) },
    corrections: saved?.corrections,
    packPath,
    extensions,
  };
}

async function readSaved(path: string): Promise<Saved> {
  if (await isProjectPath(path)) {
    const { settings, survey, corrections } = await openProjectPath(path);
    return { settings, corrections, options: survey.summary?.options };
  }
  const text = await readText(path);
  try {
    const { settings, capture } = reportSchema.parse(JSON.parse(text));
    // `settingsOf` checks them.
    return { settings: { ...PRESETS[settings.preset], ...settings } as Settings, options: capture?.options };
  } catch (cause) {
    throw new Error(`${path} is neither a project nor a report.json.`, { cause });
  }
}
