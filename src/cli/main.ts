import { constants } from "node:os";
import { join } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { version } from "../../package.json";
import { FUSION_RULES, type FusionRule } from "../flow/fusion-rules.ts";
import { PRESETS, type Preset, settingsSchema } from "../pipeline/settings.ts";
import { oneLine } from "./progress.ts";
import { DEBUG } from "./run-engine.ts";

interface ReconstructFlags {
  out: string;
  preset: Preset;
  pack?: string;
  seed: number;
  fusion?: FusionRule;
  overwrite?: boolean;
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

program
  .command("reconstruct")
  .description("make a mesh of each object in a capture, and place it")
  .argument("<capture>", CAPTURE_HELP)
  .requiredOption("--out <dir>", "where to write scene.glb, report.json and the project file")
  .addOption(
    new Option("--preset <name>", "the best result, or the method as published")
      .choices(Object.keys(PRESETS))
      .default("best"),
  )
  .option("--pack <dir>", "a model pack, in place of the built-in one")
  .option("--seed <n>", "the same seed gives the same result", parseSeed, 0)
  .addOption(
    new Option("--fusion <rule>", "how views are fused, in place of the preset's rule").choices(
      Object.keys(FUSION_RULES),
    ),
  )
  .option("--overwrite", "replace an earlier result in that folder")
  .action(
    async (capturePath: string, { out, preset, pack, seed, fusion, overwrite = false }: ReconstructFlags) => {
      const { reconstructCommand } = await import("./reconstruct-command.ts");
      const settings = { ...PRESETS[preset], seed, fusion: fusion ?? PRESETS[preset].fusion };
      await reconstructCommand(
        { capturePath, packPath: pack ?? BUILT_IN_PACK, settings },
        { path: out, overwrite },
        cancel.signal,
      );
    },
  );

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

function parseSeed(text: string): number {
  const { data } = settingsSchema.shape.seed.safeParse(text.trim() ? Number(text) : undefined);
  if (data === undefined)
    throw new InvalidArgumentError(`Give a whole number from 0 to ${settingsSchema.shape.seed.maxValue}.`);
  return data;
}
