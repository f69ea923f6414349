import {
  ablationTable,
  evaluationTables,
  splitByFirstColumn,
  toCsv,
  toMarkdown,
} from "../experiments/tables.ts";
import type { EngineJob } from "./engine-jobs.ts";
import { type OutFolder, writeAllOrNothing } from "./out-folder.ts";
import { withProgress } from "./progress.ts";
import { runEngine } from "./run-engine.ts";

interface Findings {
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

async function metrics(job: EngineJob, signal: AbortSignal): Promise<Findings> {
  const evaluation = await withProgress((show) => runEngine("evaluate", job, signal, show));
  const { objects, scene } = evaluationTables(evaluation);
  const frames = `Images and depth are scored on every fifth frame${evaluation.heldOut ? ", held out of the run" : ", not held out"}.`;
  return {
    json: evaluation,
    csv: toCsv(objects),
    markdown: `${toMarkdown({ Objects: objects, Scene: scene })}\n${frames}\n`,
  };
}

async function ablations(job: EngineJob, signal: AbortSignal): Promise<Findings> {
  const rows = await withProgress((show) => runEngine("ablate", job, signal, show));
  const table = ablationTable(rows);
  return {
    json: { seeds: job.seeds, rows },
    csv: toCsv(table),
    markdown: toMarkdown(splitByFirstColumn(table)),
  };
}
