import { type Command, Option } from "commander";
import { outOf, wholeNumber } from "./options.ts";
import { generatingCommand, jobOf, type RunFlags } from "./run-options.ts";

interface EvaluateFlags extends RunFlags {
  truth?: string;
  result?: string;
  lpips?: string;
  ablate?: boolean;
  seeds: number;
  tables?: string[];
}

export function declareEvaluate(program: Command, signal: AbortSignal): void {
  generatingCommand(program, "evaluate", "the figures, as JSON, CSV and Markdown")
    .description("score a reconstruction against a truth, or against frames held out of it")
    .option("--truth <glb>", "the true meshes, as nodes object-<id> in the capture's frame")
    .option("--result <glb>", "score these meshes, in place of reconstructing")
    .option("--lpips <onnx>", "your LPIPS weights")
    .addOption(
      new Option("--ablate", "rerun the paper's ablations, under its preset").conflicts([
        "result",
        "preset",
        "preview",
        "fusion",
        "triangles",
        "layout",
      ]),
    )
    .option("--tables <n,...>", "of the ablations, only these of the paper's tables", (text) =>
      text.split(","),
    )
    .option("--seeds <n>", "runs of each ablation", wholeNumber({ minValue: 1, maxValue: 100 }), 3)
    .action(async (capturePath: string, flags: EvaluateFlags) => {
      const { evaluateCommand } = await import("../evaluate-command.ts");
      const { truth: truthPath, result: resultPath, lpips: lpipsPath, seeds, tables } = flags;
      const job = { ...jobOf(capturePath, flags), truthPath, resultPath, lpipsPath, seeds, tables };
      await evaluateCommand(job, Boolean(flags.ablate), outOf(flags), signal);
    });
}
