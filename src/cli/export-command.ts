import { type ExportRequest, exportNames, objectIn } from "../exports/formats.ts";
import type { PhysicsChoice } from "./commands/export.ts";
import { openProjectPath } from "./open-project-path.ts";
import { type Out, writeAllOrNothing } from "./out-folder.ts";
import { printLines, withProgress } from "./progress.ts";
import { writeExports } from "./scene-files.ts";

interface ExportJob extends ExportRequest {
  path: string;
  each?: boolean;
  /** They hold for this export alone. */
  choices: PhysicsChoice[];
}

export async function exportCommand(
  { path, each, choices, ...asked }: ExportJob,
  out: Out,
  signal: AbortSignal,
): Promise<void> {
  const scene = await openProjectPath(path);
  for (const { ids, physics } of choices) {
    for (const object of ids?.map((id) => objectIn(scene, id)) ?? scene.objects)
      object.physics = { ...object.physics, ...physics };
  }
  const objects = each ? scene.objects.filter(({ hidden }) => !hidden).map(({ id }) => id) : asked.objects;
  if (objects?.length === 0) throw new Error("The scene has no object to write.");
  const names = exportNames({ ...asked, objects });
  const notes: string[] = [];
  const onNote = (note: string): number => notes.push(`Note: ${note}`);
  await writeAllOrNothing({ ...out, names }, (write) =>
    withProgress((show) => {
      const onProgress = (name: string, fraction: number): void => show(`Writing ${name}`, fraction);
      return writeExports(
        scene,
        { ...asked, objects, assets: scene.models, signal, onNote, onProgress },
        write,
      );
    }),
  );
  printLines([...notes, `Wrote to ${out.path}: ${names.join(", ")}`]);
}
