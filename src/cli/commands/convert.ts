import type { Command } from "commander";
import { CAPTURE_HELP } from "./run-options.ts";

export function declareConvert(program: Command, signal: AbortSignal): void {
  program
    .command("convert")
    .description("write a capture's usable frames in the native format")
    .argument("<capture>", CAPTURE_HELP)
    .requiredOption("--out <dir>", "where to write transforms.json and the images")
    .action(async (capturePath: string, { out }: { out: string }) => {
      const { convertCommand } = await import("../convert-command.ts");
      await convertCommand(capturePath, out, signal);
    });
}
