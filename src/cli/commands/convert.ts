import type { Command } from "commander";
import { addReadingOptions, CAPTURE_HELP, type CaptureFlags, importOptionsOf } from "./capture-options.ts";

export function declareConvert(program: Command, signal: AbortSignal): void {
  const command = program
    .command("convert")
    .description("write a capture's usable frames in the native format")
    .argument("<capture>", CAPTURE_HELP)
    .requiredOption("--out <dir>", "where to write transforms.json and the images");
  addReadingOptions(command).action(async (capturePath: string, flags: CaptureFlags & { out: string }) => {
    const { convertCommand } = await import("../convert-command.ts");
    await convertCommand({ capturePath, importOptions: importOptionsOf(flags) }, flags.out, signal);
  });
}
