import type { Command } from "commander";
import { wholeNumber } from "./options.ts";
import { type DataSetFlags, dataSetCommand } from "./run-options.ts";

export interface ReconstructFlags extends DataSetFlags {
  splats?: boolean;
  trace?: number[];
}

export function declareReconstruct(program: Command, signal: AbortSignal): void {
  dataSetCommand(program, "reconstruct", "scene.glb, report.json and the project file")
    .description("make a mesh of each object in a capture, and place it")
    .option("--splats", "also write each object as Gaussians, in splats.zip")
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
