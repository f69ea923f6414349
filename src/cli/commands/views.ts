import type { Command } from "commander";
import { type RunFlags, runCommand } from "./run-options.ts";

export function declareViews(program: Command, signal: AbortSignal): void {
  runCommand(program, "views", "the folder views")
    .description("write each object's anchor and helper views, for a generator elsewhere")
    .action(async (capturePath: string, flags: RunFlags) => {
      const { viewsCommand } = await import("../views-command.ts");
      await viewsCommand(capturePath, flags, signal);
    });
}
