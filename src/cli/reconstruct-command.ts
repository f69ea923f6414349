import { STAGES, type Stage } from "../pipeline/scene.ts";
import { PROJECT_EXTENSION, saveProject } from "../project/project-file.ts";
import { sceneToGlb } from "../project/scene-glb.ts";
import { type OutFolder, writeAllOrNothing } from "./out-folder.ts";
import { oneLine, withProgress } from "./progress.ts";
import { reportOf } from "./report.ts";
import { type EngineJob, runEngine } from "./run-engine.ts";

const [GLB, REPORT, PROJECT] = ["scene.glb", "report.json", `scene${PROJECT_EXTENSION}`];
const STAGE_LABELS: Record<Stage, string> = {
  read: "Reading the frames",
  structure: "Finding the room and its objects",
  select: "Selecting views",
  generate: "Generating shapes",
  layout: "Refining the layout",
  finish: "Finishing surfaces",
};

export async function reconstructCommand(
  job: EngineJob,
  out: Omit<OutFolder, "names">,
  signal: AbortSignal,
): Promise<void> {
  const scene = await writeAllOrNothing({ ...out, names: [GLB, REPORT, PROJECT] }, async (write) => {
    let pace = "";
    const result = await withProgress((show) =>
      runEngine(job, signal, (news) => {
        if (news.type === "adapter") pace = news.adapter.software ? " (no GPU: slow)" : "";
        else
          show(
            `${STAGES.indexOf(news.stage) + 1}/${STAGES.length} ${STAGE_LABELS[news.stage]}${pace}`,
            news.fraction,
          );
      }),
    );
    await write(GLB, await sceneToGlb(result));
    await write(REPORT, `${JSON.stringify(reportOf(result), null, 2)}\n`);
    await write(PROJECT, await saveProject(result));
    return result;
  });
  const count = scene.objects.length;
  const lines = [
    ...scene.survey.notes.map((note) => `Note: ${note}`),
    ...scene.leftOut.map(({ id, name, reason }) => `Left out object ${id}${name && ` (${name})`}: ${reason}`),
    `Wrote ${count} object${count === 1 ? "" : "s"} to ${out.path}: ${GLB}, ${REPORT} and ${PROJECT}`,
  ];
  for (const line of lines) console.log(oneLine(line));
}
