import { type Command, Option } from "commander";
import type { PackFlags } from "../pack-command.ts";

export function declarePack(program: Command, signal: AbortSignal): void {
  program
    .command("pack")
    .description("convert the checkpoints of SAM 3D Objects or TRELLIS to a model pack")
    .argument("<checkpoints>", "the folder that holds them")
    .requiredOption("--out <dir>", "where to write pack.json and the graphs")
    .addOption(
      new Option("--precision <type>", "how weights are stored").choices(["fp16", "fp32"]).default("fp16"),
    )
    .option("--config <json>", "the networks' sizes, where they are not the release's")
    .option("--license <file>", "the weights' licence, where it is not with them")
    .action(async (folder: string, flags: PackFlags) => {
      const { packCommand } = await import("../pack-command.ts");
      await packCommand(folder, flags, signal);
    });
}
