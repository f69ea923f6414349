import { type Command, Option } from "commander";
import { wholeNumber } from "./options.ts";
import { type DataSetFlags, dataSetCommand } from "./run-options.ts";

export interface EvaluateFlags extends DataSetFlags {
  truth?: string;
  result?: string;
  lpips?: string;
  ablate?: boolean;
  seeds: number;
  tables?: string[];
}

export function declareEvaluate(program: Command, signal: AbortSignal): void {
  dataSetCommand(program, "evaluate", "the figures, as JSON, CSV and Markdown")
    .description("score a reconstruction against a truth, or against frames held out of it")
    .option("--truth <glb>", "the true meshes, as nodes object-<id> in the capture's frame")
    .option("--result <file>", "score this GLB or project, in place of reconstructing")
    .option("--lpips <onnx>", "your LPIPS weights")
    .addOption(
      new Option("--ablate", "rerun the paper's ablations, under its preset").conflicts([
        "result",
        "preset",
        "settings",
        "set",
        "selection",
        "loss",
        "preview",
        "fusion",
        "triangles",
        "layout",
      ]),
    )
    .option("--tables <key,...>", "of the ablations, only these: 1 to 6, window or extensions", (text) =>
      text.split(","),
    )
    .option("--seeds <n>", "runs of each ablation", wholeNumber({ minValue: 1, maxValue: 100 }), 3)
    .action(async (captures: string[], flags: EvaluateFlags) => {
      const { evaluateCommand } = await import("../evaluate-command.ts");
      await evaluateCommand(captures, flags, signal);
    });
}
