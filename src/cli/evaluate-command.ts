import { ablationsNamed } from "../experiments/ablate.ts";
import { sumUpAblations, sumUpEvaluations } from "../experiments/data-set-tables.ts";
import {
  ablationFindings,
  evaluationFindings,
  type Findings,
  NO_FRAMES_NOTE,
} from "../experiments/findings.ts";
import type { EvaluateFlags } from "./commands/evaluate.ts";
import { runCaptures } from "./data-set/run-captures.ts";
import type { SceneWork } from "./data-set/scene-folder.ts";
import type { EngineJob } from "./engine-jobs.ts";
import { loadExtensionPaths } from "./load-extension-paths.ts";
import { printLines, summaryLines } from "./progress.ts";
import type { Engine } from "./run-engine.ts";

const metrics = findingsWork("metrics", sumUpEvaluations, async (engine, job) => {
  const evaluation = await engine.run("evaluate", job);
  const capture = "capture" in evaluation ? evaluation.capture : undefined;
  printLines([...summaryLines(capture), ...(capture?.notes ?? []).map((note) => `Note: ${note}`)]);
  return [evaluation, evaluationFindings(evaluation, capture ? undefined : NO_FRAMES_NOTE)];
});

const ablations = findingsWork("ablations", sumUpAblations, async (engine, job) => {
  const rows = await engine.run("ablate", job);
  return [{ seeds: job.seeds, rows }, ablationFindings(rows, job.seeds ?? 1)];
});

export async function evaluateCommand(
  captures: string[],
  flags: EvaluateFlags,
  signal: AbortSignal,
): Promise<void> {
  const { truth: truthPath, result: resultPath, lpips: lpipsPath, seeds, tables } = flags;
  const paths = { truthPath, resultPath, lpipsPath };
  if (!flags.ablate) return runCaptures(metrics, captures, flags, paths, signal);
  // A table that does not exist is refused once, and not for every scene.
  await loadExtensionPaths(flags.extension);
  ablationsNamed(tables ?? []);
  return runCaptures(ablations, captures, flags, { ...paths, seeds, tables }, signal);
}

/** Writes figures as JSON, CSV and Markdown, and prints the last. */
function findingsWork<Result extends object>(
  name: string,
  sumUp: SceneWork<Result>["sumUp"],
  measure: (engine: Engine, job: EngineJob) => Promise<[Result, Findings]>,
): SceneWork<Result> {
  const names = ["json", "csv", "md"].map((extension) => `${name}.${extension}`);
  return {
    json: names[0],
    names,
    table: name,
    sumUp,
    async make(engine, job, write) {
      const [result, { csv, markdown }] = await measure(engine, job);
      await write(names[1], csv);
      await write(names[2], markdown);
      return { result: { version: 1, ...result }, print: () => console.log(`\n${markdown}`) };
    },
  };
}
