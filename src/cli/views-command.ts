import type { RunFlags } from "./commands/run-options.ts";
import { writeAllOrNothing } from "./out-folder.ts";
import { outcomeLines, printLines, summaryLines } from "./progress.ts";
import { recipeOf } from "./recipe.ts";
import { runEngine } from "./run-engine.ts";

const FOLDER = "views";

export async function viewsCommand(capturePath: string, flags: RunFlags, signal: AbortSignal): Promise<void> {
  const { out } = flags;
  const job = { ...(await recipeOf(flags, { generates: false })), capturePath };
  const exported = await writeAllOrNothing({ path: out, names: [FOLDER] }, async (write) => {
    const result = await runEngine("views", job, signal);
    for (const [path, bytes] of result.files) await write(`${FOLDER}/${path}`, bytes);
    return result;
  });
  printLines([...summaryLines(exported.summary), ...outcomeLines(exported, out, [FOLDER])]);
}
