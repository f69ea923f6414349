import type { EngineJob } from "./engine-jobs.ts";
import { writeAllOrNothing } from "./out-folder.ts";
import { printLines, printOutcome, summaryLines, withProgress } from "./progress.ts";
import { runEngine } from "./run-engine.ts";

const FOLDER = "views";

export async function viewsCommand(job: EngineJob, out: string, signal: AbortSignal): Promise<void> {
  const exported = await writeAllOrNothing({ path: out, names: [FOLDER] }, async (write) => {
    const result = await withProgress((show) => runEngine("views", job, signal, show));
    for (const [path, bytes] of result.files) await write(`${FOLDER}/${path}`, bytes);
    return result;
  });
  printLines(summaryLines(exported.summary));
  printOutcome(exported, out, [FOLDER]);
}
