import { toCsv, toMarkdown } from "../experiments/tables.ts";
import { explorationTable } from "../exploration/exploration-table.ts";
import { figureFacts } from "../exploration/figure-facts.ts";
import { cameraPosition } from "../geometry/camera.ts";
import type { ExploreJob } from "./explore-jobs.ts";
import { toJson, writeAllOrNothing } from "./out-folder.ts";
import { printLines } from "./progress.ts";
import { runEngine } from "./run-engine.ts";

export async function exploreCommand(job: ExploreJob, out: string, signal: AbortSignal): Promise<void> {
  const names = [
    "map.ply",
    "planes.json",
    "report.json",
    ...("capturePath" in job.source ? [] : ["capture"]),
  ];
  const {
    figures,
    notes,
    nextScans = [],
    frames,
  } = await writeAllOrNothing({ path: out, names }, async (write) => {
    const outcome = await runEngine("explore", job, signal);
    for (const [path, bytes] of outcome.files) await write(path, bytes);
    return outcome;
  });
  const lines = [
    ...notes.map((note) => `Note: ${note}`),
    ...figureFacts(figures).map((fact) => fact.join(": ")),
    ...nextScans.map(
      ({ camera, area }) =>
        `Scan next from ${cameraPosition(camera)
          .map((metres) => metres.toFixed(2))
          .join(", ")}: it fills ${area.toFixed(1)} square metres`,
    ),
    `Wrote the map of ${frames} frame${frames === 1 ? "" : "s"} to ${out}: ${names.join(", ")}`,
  ];
  printLines(lines);
}

export async function ablateExplorationCommand(
  job: ExploreJob,
  out: string,
  signal: AbortSignal,
): Promise<void> {
  const names = ["ablations.json", "ablations.csv", "ablations.md"];
  const printed = await writeAllOrNothing({ path: out, names }, async (write) => {
    const runs = await runEngine("ablateExploration", job, signal);
    const table = explorationTable(runs);
    const markdown = toMarkdown({ "ActiveStructure's ablation": table });
    await write(names[0], toJson({ version: 1, settings: job.settings, runs }));
    await write(names[1], toCsv(table));
    await write(names[2], markdown);
    return markdown;
  });
  console.log(`\n${printed}`);
}
