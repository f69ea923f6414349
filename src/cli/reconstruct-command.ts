import { sum } from "d3-array";
import { sceneTable } from "../experiments/data-set-tables.ts";
import { exportNames } from "../exports/formats.ts";
import type { ReconstructFlags } from "./commands/reconstruct.ts";
import { runCaptures } from "./data-set/run-captures.ts";
import type { SceneWork } from "./data-set/scene-folder.ts";
import { type Report, reportOf } from "./report.ts";
import { PROJECT, printScene, REPORT, withGlb, writeExports, writeProjectFile } from "./scene-files.ts";

const traceName = (id: number): string => `fusion-${id}.npz`;

export function reconstructCommand(
  captures: string[],
  flags: ReconstructFlags,
  signal: AbortSignal,
): Promise<void> {
  const { trace: traced = [] } = flags;
  const formats = withGlb(flags.formats);
  const gaussians = formats.includes("ply") || formats.includes("spz");
  const names = [...exportNames({ formats }), ...traced.map(traceName), REPORT, PROJECT];
  const work: SceneWork<Report> = {
    json: REPORT,
    names,
    async make(engine, job, write) {
      const { scene, replays } = await engine.run("reconstruct", job);
      await writeProjectFile(scene, write);
      await writeExports(scene, { formats, signal }, write);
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
  return runCaptures(work, captures, flags, { gaussians, traced }, signal);
}

function figuresOf({ frames, objects, capture, seconds }: Report): string[] {
  const leftOut = objects.filter((object) => object.leftOut).length;
  const counts = [frames.length, objects.length - leftOut, leftOut, capture.warnings?.length ?? 0];
  return [...counts.map(String), sum(Object.values(seconds)).toFixed(1)];
}
