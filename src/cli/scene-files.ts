import type { Scene } from "../pipeline/scene.ts";
import type { ProjectRun } from "../project/project.ts";
import { PROJECT_EXTENSION, writeProject } from "../project/project-file.ts";
import type { WriteFile } from "./out-folder.ts";
import { outcomeLines, printLines, summaryLines } from "./progress.ts";

export const [GLB, REPORT, PROJECT] = ["scene.glb", "report.json", `scene${PROJECT_EXTENSION}`];

export async function writeProjectFile(run: ProjectRun, write: WriteFile): Promise<void> {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  await Promise.all([write(PROJECT, readable), writeProject({ runs: [run], shown: 0 }, writable)]);
}

export function printScene(
  { survey, objects, leftOut }: Scene,
  folder: string,
  names: readonly string[],
): void {
  printLines([
    ...summaryLines(survey.summary, survey.views.length),
    ...outcomeLines({ notes: survey.notes, objects, leftOut }, folder, names),
  ]);
}
