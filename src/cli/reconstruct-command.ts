import { sum } from "d3-array";
import { sceneTable } from "../experiments/data-set-tables.ts";
import { objectsToSplatZip } from "../exports/object-splats.ts";
import { sceneToGlb } from "../exports/scene-glb.ts";
import type { ReconstructFlags } from "./commands/reconstruct.ts";
import { runCaptures } from "./data-set/run-captures.ts";
import type { SceneWork } from "./data-set/scene-folder.ts";
import { type Report, reportOf } from "./report.ts";
import { GLB, PROJECT, printScene, REPORT, writeProjectFile } from "./scene-files.ts";

const traceName = (id: number): string => `fusion-${id}.npz`;

export function reconstructCommand(
  captures: string[],
  flags: ReconstructFlags,
  signal: AbortSignal,
): Promise<void> {
  const { splats, trace: traced = [] } = flags;
  const names = [GLB, ...(splats ? ["splats.zip"] : []), ...traced.map(traceName), REPORT, PROJECT];
  const work: SceneWork<Report> = {
    json: REPORT,
    names,
    async make(engine, job, write) {
      const { scene, replays } = await engine.run("reconstruct", job);
      await writeProjectFile(scene, write);
      await write(GLB, await sceneToGlb(scene));
      if (splats) await write("splats.zip", await objectsToSplatZip(scene.objects));
      for (const [id, bytes] of replays) await write(traceName(id), bytes);
      return { result: reportOf(scene), print: (folder) => printScene(scene, folder, names) };
    },
    table: "summary",
    sumUp: (outcomes) =>
      sceneTable(outcomes, (reports) => [
        ["Frames", "Objects", "Left out", "Warnings", "Seconds"],
        ...reports.map(figuresOf),
      ]),
  };
  return runCaptures(work, captures, flags, { gaussians: splats, traced }, signal);
}

function figuresOf({ frames, objects, capture, seconds }: Report): string[] {
  const leftOut = objects.filter((object) => object.leftOut).length;
  const counts = [frames.length, objects.length - leftOut, leftOut, capture.warnings?.length ?? 0];
  return [...counts.map(String), sum(Object.values(seconds)).toFixed(1)];
}
