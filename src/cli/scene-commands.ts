import { objectsToSplatZip } from "../exports/object-splats.ts";
import { placedAssetsToGlb, placedSplatsToZip } from "../exports/placed-assets.ts";
import { sceneToGlb } from "../exports/scene-glb.ts";
import type { Scene } from "../pipeline/scene.ts";
import { PROJECT_EXTENSION, saveProject } from "../project/project-file.ts";
import type { EngineJob } from "./engine-jobs.ts";
import { type OutFolder, writeAllOrNothing } from "./out-folder.ts";
import { printLines, printOutcome, summaryLines, withProgress } from "./progress.ts";
import { reportOf } from "./report.ts";
import { runEngine } from "./run-engine.ts";

type Out = Omit<OutFolder, "names">;

const [GLB, SPLATS, REPORT, PROJECT] = [
  "scene.glb",
  "splats.zip",
  "report.json",
  `scene${PROJECT_EXTENSION}`,
];

export function reconstructCommand(
  job: EngineJob,
  withSplats: boolean,
  out: Out,
  signal: AbortSignal,
): Promise<void> {
  return writeScene(out, withSplats, async () => {
    const scene = await withProgress((show) =>
      runEngine("reconstruct", { ...job, gaussians: withSplats }, signal, show),
    );
    return {
      scene,
      glb: await sceneToGlb(scene),
      splats: withSplats ? await objectsToSplatZip(scene.objects) : undefined,
    };
  });
}

export function alignCommand(job: EngineJob, out: Out, signal: AbortSignal): Promise<void> {
  return writeScene(out, true, async () => {
    const { scene, assets } = await withProgress((show) => runEngine("align", job, signal, show));
    return {
      scene,
      glb: await placedAssetsToGlb(scene, assets),
      splats: await placedSplatsToZip(scene, assets),
    };
  });
}

async function writeScene(
  out: Out,
  mayHaveSplats: boolean,
  make: () => Promise<{ scene: Scene; glb: Uint8Array; splats?: Uint8Array }>,
): Promise<void> {
  const namesWith = (splats: unknown): string[] => [GLB, ...(splats ? [SPLATS] : []), REPORT, PROJECT];
  const { scene, splats } = await writeAllOrNothing(
    { ...out, names: namesWith(mayHaveSplats) },
    async (write) => {
      const made = await make();
      await write(GLB, made.glb);
      if (made.splats) await write(SPLATS, made.splats);
      await write(REPORT, `${JSON.stringify(reportOf(made.scene), null, 2)}\n`);
      await write(PROJECT, await saveProject(made.scene));
      return made;
    },
  );
  printLines(summaryLines(scene.survey.summary, scene.survey.views.length));
  printOutcome({ ...scene, notes: scene.survey.notes }, out.path, namesWith(splats));
}
