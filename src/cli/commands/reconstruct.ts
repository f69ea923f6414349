import type { Command } from "commander";
import { outOf } from "./options.ts";
import { generatingCommand, jobOf, type RunFlags } from "./run-options.ts";

export function declareReconstruct(program: Command, signal: AbortSignal): void {
  generatingCommand(program, "reconstruct", "scene.glb, report.json and the project file")
    .description("make a mesh of each object in a capture, and place it")
    .option("--splats", "also write each object as Gaussians, in splats.zip")
    .action(async (capturePath: string, flags: RunFlags & { splats?: boolean }) => {
      const { reconstructCommand } = await import("../scene-commands.ts");
      await reconstructCommand(jobOf(capturePath, flags), Boolean(flags.splats), outOf(flags), signal);
    });
}
