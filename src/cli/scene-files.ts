import { type ExportOptions, exportScene } from "../exports/export-scene.ts";
import { EXPORT_FORMATS, type ExportFormat } from "../exports/formats.ts";
import type { Scene } from "../pipeline/scene.ts";
import type { ProjectRun } from "../project/project.ts";
import { PROJECT_EXTENSION, writeProject } from "../project/project-file.ts";
import type { WriteFile } from "./out-folder.ts";
import { outcomeLines, printLines, summaryLines } from "./progress.ts";

export const [REPORT, PROJECT] = ["report.json", `scene${PROJECT_EXTENSION}`];

/** In one order, so that equal requests are taken for equal. */
export function withGlb(formats: readonly ExportFormat[] = []): ExportFormat[] {
  return EXPORT_FORMATS.filter((format) => format === "glb" || formats.includes(format));
}

export async function writeExports(scene: Scene, options: ExportOptions, write: WriteFile): Promise<void> {
  const onNote = (note: string): void => printLines([`Note: ${note}`]);
  for await (const { path, chunks } of exportScene(scene, { onNote, ...options })) await write(path, chunks);
}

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
