import { ablationFindings, evaluationFindings } from "../experiments/findings.ts";
import type { EngineJob } from "./engine-jobs.ts";
import { type OutFolder, writeAllOrNothing } from "./out-folder.ts";
import { printLines, summaryLines, withProgress } from "./progress.ts";
import { runEngine } from "./run-engine.ts";

interface Output {
  json: object;
  csv: string;
  markdown: string;
}

/** Writes `metrics` or `ablations` as JSON, CSV and Markdown, and prints the last. */
export async function evaluateCommand(
  job: EngineJob,
  ablating: boolean,
  out: Omit<OutFolder, "names">,
  signal: AbortSignal,
): Promise<void> {
  const names = ["json", "csv", "md"].map(
    (extension) => `${ablating ? "ablations" : "metrics"}.${extension}`,
  );
  const printed = await writeAllOrNothing({ ...out, names }, async (write) => {
    const { json, csv, markdown } = await (ablating ? ablations : metrics)(job, signal);
    await write(names[0], `${JSON.stringify({ version: 1, ...json }, null, 2)}\n`);
    await write(names[1], csv);
    await write(names[2], markdown);
    return markdown;
  });
  console.log(`\n${printed}`);
}

async function metrics(job: EngineJob, signal: AbortSignal): Promise<Output> {
  const evaluation = await withProgress((show) => runEngine("evaluate", job, signal, show));
  const { capture } = evaluation;
  printLines([...summaryLines(capture), ...capture.notes.map((note) => `Note: ${note}`)]);
  return { ...evaluationFindings(evaluation), json: evaluation };
}

async function ablations(job: EngineJob, signal: AbortSignal): Promise<Output> {
  const rows = await withProgress((show) => runEngine("ablate", job, signal, show));
  return { ...ablationFindings(rows, job.seeds ?? 1), json: { seeds: job.seeds, rows } };
}
