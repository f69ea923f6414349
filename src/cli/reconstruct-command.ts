import { objectsToSplatZip } from "../project/object-splats.ts";
import { PROJECT_EXTENSION, saveProject } from "../project/project-file.ts";
import { sceneToGlb } from "../project/scene-glb.ts";
import type { EngineJob } from "./engine-jobs.ts";
import { type OutFolder, writeAllOrNothing } from "./out-folder.ts";
import { oneLine, withProgress } from "./progress.ts";
import { reportOf } from "./report.ts";
import { runEngine } from "./run-engine.ts";

const [GLB, SPLATS, REPORT, PROJECT] = [
  "scene.glb",
  "splats.zip",
  "report.json",
  `scene${PROJECT_EXTENSION}`,
];

export async function reconstructCommand(
  job: EngineJob,
  withSplats: boolean,
  out: Omit<OutFolder, "names">,
  signal: AbortSignal,
): Promise<void> {
  const names = [GLB, ...(withSplats ? [SPLATS] : []), REPORT, PROJECT];
  const scene = await writeAllOrNothing({ ...out, names }, async (write) => {
    const result = await withProgress((show) => runEngine("reconstruct", job, signal, show));
    await write(GLB, await sceneToGlb(result));
    if (withSplats) await write(SPLATS, await objectsToSplatZip(result.objects));
    await write(REPORT, `${JSON.stringify(reportOf(result), null, 2)}\n`);
    await write(PROJECT, await saveProject(result));
    return result;
  });
  const count = scene.objects.length;
  const lines = [
    ...scene.survey.notes.map((note) => `Note: ${note}`),
    ...scene.leftOut.map(({ id, name, reason }) => `Left out object ${id}${name && ` (${name})`}: ${reason}`),
    `Wrote ${count} object${count === 1 ? "" : "s"} to ${out.path}: ${names.join(", ")}`,
  ];
  for (const line of lines) console.log(oneLine(line));
}
