import type { Command } from "commander";
import { extensionOption, wholeNumber } from "./options.ts";

export interface StudioFlags {
  port?: number;
  extension?: string[];
}

/** A browser keeps its autosave and its packs by address, so the port should stay the same. */
export const USUAL_PORT = 4816;

export function declareStudio(program: Command, signal: AbortSignal): void {
  program
    .command("studio")
    .description("serve the studio to this machine alone; the default command")
    .option(
      "--port <n>",
      `0 takes any that is free (default: ${USUAL_PORT})`,
      wholeNumber({ minValue: 0, maxValue: 65535 }),
    )
    .addOption(extensionOption())
    .action(async (flags: StudioFlags) => {
      const { studioCommand } = await import("../studio-command.ts");
      await studioCommand(flags, signal);
    });
}
