import { constants } from "node:os";
import { join } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { version } from "../../package.json";
import { FUSION_RULES, type FusionRule } from "../flow/fusion-rules.ts";
import { LAYOUT_METHODS } from "../layout/layout-settings.ts";
import { PRESETS, type Preset, type Settings, settingsSchema } from "../pipeline/settings.ts";
import type { EngineJob } from "./engine-jobs.ts";
import { oneLine } from "./progress.ts";
import { DEBUG } from "./run-engine.ts";

interface RunFlags {
  out: string;
  preset: Preset;
  pack?: string;
  seed: number;
  fusion?: FusionRule;
  triangles?: number;
  layout?: Settings["layoutMethod"];
  stretch?: boolean;
  overwrite?: boolean;
}

interface EvaluateFlags extends RunFlags {
  truth?: string;
  result?: string;
  lpips?: string;
  ablate?: boolean;
  seeds: number;
  tables?: string[];
}

const BUILT_IN_PACK = join(import.meta.dirname, "../../public/pack");
const CAPTURE_HELP =
  "a folder or a zip: transforms.json, TUM RGB-D, 7-Scenes, 3D Scanner App, Redwood .log, or K.txt + poses.txt";

const cancel = new AbortController();
let exitCodeOnFailure = 1;
for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  process.once(name, () => {
    exitCodeOnFailure = 128 + constants.signals[name];
    cancel.abort(new Error("Cancelled. Nothing was written."));
  });
}
// A closed pipe, as after `| head`, is no reason to lose the run.
process.stdout.on("error", () => {});

const program = new Command("roomwright")
  .description("Turns a captured room into separate, complete, correctly placed 3D objects.")
  .version(version)
  .configureOutput({ outputError: (text) => complain(text.replace(/^error: /, "")) });

generatingCommand("reconstruct", "scene.glb, report.json and the project file")
  .description("make a mesh of each object in a capture, and place it")
  .option("--splats", "also write each object as Gaussians, in splats.zip")
  .action(async (capturePath: string, flags: RunFlags & { splats?: boolean }) => {
    const { reconstructCommand } = await import("./scene-commands.ts");
    await reconstructCommand(jobOf(capturePath, flags), Boolean(flags.splats), outOf(flags), cancel.signal);
  });

runCommand("align", "scene.glb, report.json and the project file")
  .description("place your own meshes or splats in a capture")
  .argument("<assets...>", "GLB, glTF, OBJ or PLY files, or folders or zips of them")
  .option(
    "--assign <name=ids>",
    "put a file or a node on instances, as chair.obj=1,2; may be repeated",
    assignment,
  )
  .addOption(layoutOption())
  .option("--stretch", "let a mesh scale along each of its axes on its own")
  .addOption(overwriteOption())
  .action(async (capturePath: string, assetPaths: string[], flags: RunFlags & Pick<EngineJob, "assign">) => {
    const { alignCommand } = await import("./scene-commands.ts");
    await alignCommand(
      { ...jobOf(capturePath, flags), assetPaths, assign: flags.assign },
      outOf(flags),
      cancel.signal,
    );
  });

runCommand("views", "the folder views")
  .description("write each object's anchor and helper views, for a generator elsewhere")
  .action(async (capturePath: string, flags: RunFlags) => {
    const { viewsCommand } = await import("./views-command.ts");
    await viewsCommand(jobOf(capturePath, flags), flags.out, cancel.signal);
  });

generatingCommand("evaluate", "the figures, as JSON, CSV and Markdown")
  .description("score a reconstruction against a truth, or against frames held out of it")
  .option("--truth <glb>", "the true meshes, as nodes object-<id> in the capture's frame")
  .option("--result <glb>", "score these meshes, in place of reconstructing")
  .option("--lpips <onnx>", "your LPIPS weights")
  .addOption(
    new Option("--ablate", "rerun the paper's ablations, under its preset").conflicts([
      "result",
      "preset",
      "fusion",
      "triangles",
      "layout",
    ]),
  )
  .option("--tables <n,...>", "of the ablations, only these of the paper's tables", (text) => text.split(","))
  .option("--seeds <n>", "runs of each ablation", wholeNumber({ minValue: 1, maxValue: 100 }), 3)
  .action(async (capturePath: string, flags: EvaluateFlags) => {
    const { evaluateCommand } = await import("./evaluate-command.ts");
    const { truth: truthPath, result: resultPath, lpips: lpipsPath, seeds, tables } = flags;
    const job = { ...jobOf(capturePath, flags), truthPath, resultPath, lpipsPath, seeds, tables };
    await evaluateCommand(job, Boolean(flags.ablate), outOf(flags), cancel.signal);
  });

program
  .command("convert")
  .description("write a capture's usable frames in the native format")
  .argument("<capture>", CAPTURE_HELP)
  .requiredOption("--out <dir>", "where to write transforms.json and the images")
  .action(async (capturePath: string, { out }: { out: string }) => {
    const { convertCommand } = await import("./convert-command.ts");
    await convertCommand(capturePath, out, cancel.signal);
  });

try {
  await program.parseAsync();
} catch (error) {
  if (DEBUG) console.error(error);
  complain(error instanceof Error ? error.message : String(error));
  process.exitCode = exitCodeOnFailure;
}

function complain(message: string): void {
  console.error(oneLine(`roomwright: ${message}`));
}

/** A command that runs the pipeline, with the options that all such share. */
function runCommand(name: string, outputs: string): Command {
  return program
    .command(name)
    .argument("<capture>", CAPTURE_HELP)
    .requiredOption("--out <dir>", `where to write ${outputs}`)
    .addOption(
      new Option("--preset <name>", "the best result, or the method as published")
        .choices(Object.keys(PRESETS))
        .default("best"),
    )
    .option("--seed <n>", "the same seed gives the same result", wholeNumber(settingsSchema.shape.seed), 0);
}

function generatingCommand(name: string, outputs: string): Command {
  return runCommand(name, outputs)
    .option("--pack <dir>", "a model pack, in place of the built-in one")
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

function layoutOption(): Option {
  return new Option("--layout <method>", "how objects are placed, in place of the preset's method").choices(
    LAYOUT_METHODS,
  );
}

function overwriteOption(): Option {
  return new Option("--overwrite", "replace an earlier result in that folder");
}

function assignment(text: string, earlier: EngineJob["assign"]): EngineJob["assign"] {
  const [, name, ids] = text.match(/^(.+)=(\d+(?:,\d+)*)$/) ?? [];
  if (!name) throw new InvalidArgumentError("Give a name, an equals sign, and ids with commas between.");
  return { ...earlier, [name]: ids.split(",").map(Number) };
}

function jobOf(capturePath: string, flags: RunFlags): EngineJob {
  const base = PRESETS[flags.preset];
  const {
    pack,
    seed,
    fusion = base.fusion,
    triangles = base.triangles,
    layout = base.layoutMethod,
    stretch = false,
  } = flags;
  if (stretch && layout !== "gauss-newton") throw new Error("--stretch needs --layout gauss-newton.");
  const settings = { ...base, seed, fusion, triangles, layoutMethod: layout, stretch };
  return { capturePath, packPath: pack ?? BUILT_IN_PACK, settings };
}

function outOf({ out, overwrite = false }: RunFlags): { path: string; overwrite: boolean } {
  return { path: out, overwrite };
}

function wholeNumber({
  minValue,
  maxValue,
}: Record<"minValue" | "maxValue", number | null>): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= Number(minValue) && value <= Number(maxValue)) return value;
    throw new InvalidArgumentError(`Give a whole number from ${minValue} to ${maxValue}.`);
  };
}
