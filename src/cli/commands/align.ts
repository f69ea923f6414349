import { type Command, InvalidArgumentError } from "commander";
import type { ExportFormat } from "../../exports/formats.ts";
import type { EngineJob } from "../engine-jobs.ts";
import { formatsOption } from "./export.ts";
import { overwriteOption } from "./options.ts";
import { type RunFlags, runCommand } from "./run-options.ts";

export type AlignFlags = RunFlags & Pick<EngineJob, "assign"> & { formats?: ExportFormat[] };

export function declareAlign(program: Command, signal: AbortSignal): void {
  runCommand(program, "align", "scene.glb, report.json and the project file")
    .description("place your own meshes or splats in a capture")
    .argument("<assets...>", "GLB, glTF, OBJ or PLY files, or folders or zips of them")
    .option(
      "--assign <name=ids>",
      "put a file or a node on instances, as chair.obj=1,2; may be repeated",
      assignment,
    )
    .option("--stretch", "let a mesh scale along each of its axes on its own")
    .addOption(formatsOption("--formats <list>"))
    .addOption(overwriteOption())
    .action(async (capturePath: string, assetPaths: string[], flags: AlignFlags) => {
      const { alignCommand } = await import("../align-command.ts");
      await alignCommand(capturePath, assetPaths, flags, signal);
    });
}

function assignment(text: string, earlier: EngineJob["assign"]): EngineJob["assign"] {
  const [, name, ids] = text.match(/^(.+)=(\d+(?:,\d+)*)$/) ?? [];
  if (!name) throw new InvalidArgumentError("Give a name, an equals sign, and ids with commas between.");
  return { ...earlier, [name]: ids.split(",").map(Number) };
}
