import { join } from "node:path";
import { type Command, Option } from "commander";
import { FUSION_RULES, type FusionRule } from "../../flow/fusion-rules.ts";
import { LAYOUT_METHODS } from "../../layout/layout-settings.ts";
import { PRESETS, type Preset, type Settings, settingsSchema } from "../../pipeline/settings.ts";
import type { EngineJob } from "../engine-jobs.ts";
import {
  addReadingOptions,
  addSceneOptions,
  CAPTURE_HELP,
  type CaptureFlags,
  importOptionsOf,
} from "./capture-options.ts";
import { overwriteOption, wholeNumber } from "./options.ts";

export interface RunFlags extends CaptureFlags {
  out: string;
  preset: Preset;
  pack?: string;
  preview?: boolean;
  seed: number;
  fusion?: FusionRule;
  triangles?: number;
  layout?: Settings["layoutMethod"];
  stretch?: boolean;
  overwrite?: boolean;
}

const BUILT_IN_PACK = join(import.meta.dirname, "../../public/pack");

/** A command that runs the pipeline, with the options that all such share. */
export function runCommand(program: Command, name: string, outputs: string): Command {
  const command = program
    .command(name)
    .argument("<capture>", CAPTURE_HELP)
    .requiredOption("--out <dir>", `where to write ${outputs}`)
    .addOption(
      new Option("--preset <name>", "the best result, or the method as published")
        .choices(Object.keys(PRESETS))
        .default("best"),
    )
    .option("--seed <n>", "the same seed gives the same result", wholeNumber(settingsSchema.shape.seed), 0);
  return addSceneOptions(addReadingOptions(command));
}

export function generatingCommand(program: Command, name: string, outputs: string): Command {
  return runCommand(program, name, outputs)
    .option("--pack <dir>", "a model pack, in place of the built-in one")
    .option("--preview", "with a SAM 3D pack, take its 4 distilled steps in place of 25")
    .addOption(
      new Option("--fusion <rule>", "how views are fused, in place of the preset's rule").choices(
        Object.keys(FUSION_RULES),
      ),
    )
    .option(
      "--triangles <n>",
      `the most that an object may have (default: ${PRESETS.best.triangles})`,
      wholeNumber(settingsSchema.shape.triangles),
    )
    .addOption(layoutOption())
    .addOption(overwriteOption());
}

export function layoutOption(): Option {
  return new Option("--layout <method>", "how objects are placed, in place of the preset's method").choices(
    LAYOUT_METHODS,
  );
}

export function jobOf(capturePath: string, flags: RunFlags): EngineJob {
  const base = PRESETS[flags.preset];
  const {
    pack,
    seed,
    fusion = base.fusion,
    triangles = base.triangles,
    layout = base.layoutMethod,
    stretch = false,
    preview: distilled = false,
  } = flags;
  if (stretch && layout !== "gauss-newton") throw new Error("--stretch needs --layout gauss-newton.");
  const settings = { ...base, seed, fusion, triangles, layoutMethod: layout, stretch, distilled };
  return { capturePath, importOptions: importOptionsOf(flags), packPath: pack ?? BUILT_IN_PACK, settings };
}
