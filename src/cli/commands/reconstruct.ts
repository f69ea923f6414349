import type { Command } from "commander";
import type { ExportFormat } from "../../exports/formats.ts";
import { formatsOption } from "./export.ts";
import { wholeNumber } from "./options.ts";
import { type DataSetFlags, dataSetCommand } from "./run-options.ts";

export interface ReconstructFlags extends DataSetFlags {
  formats?: ExportFormat[];
  trace?: number[];
}

export function declareReconstruct(program: Command, signal: AbortSignal): void {
  dataSetCommand(program, "reconstruct", "scene.glb, report.json and the project file")
    .description("make a mesh of each object in a capture, and place it")
    .addOption(formatsOption("--formats <list>"))
    .option(
      "--trace <id,...>",
      "also write every view's velocities for these objects, as fusion-<id>.npz",
      (text) => text.split(",").map(wholeNumber({ minValue: 1, maxValue: 65535 })),
    )
    .action(async (captures: string[], flags: ReconstructFlags) => {
      const { reconstructCommand } = await import("../reconstruct-command.ts");
      await reconstructCommand(captures, flags, signal);
    });
}
