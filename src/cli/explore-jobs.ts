import { readFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { type AblationRun, ablateExploration } from "../exploration/ablate-exploration.ts";
import type { Exploration, Observer } from "../exploration/exploration.ts";
import { mapPly, planesJson, reportJson, writeRecording } from "../exploration/exploration-files.ts";
import { explore } from "../exploration/explore.ts";
import { mapCapture } from "../exploration/map-capture.ts";
import type { ExploreSettings } from "../exploration/settings.ts";
import type { Phase } from "../planning/strategies.ts";
import { proceduralWorld } from "../simulator/procedural-world.ts";
import { openWorld, type World } from "../simulator/world.ts";
import { decodeWithSharp } from "./decode-with-sharp.ts";
import { type CaptureJob, importJobCapture, openJobCapture } from "./import-capture-path.ts";
import { sharedGpu } from "./open-gpu.ts";
import type { ShowProgress } from "./progress.ts";
import { unreadable } from "./read-user-file.ts";

export interface ExploreJob {
  source:
    | { worldPath: string; metresPerUnit: number }
    | { room: number }
    | (CaptureJob & { holdOut: boolean });
  settings: ExploreSettings;
  seeds: number;
}

export interface ExploreOutcome extends Pick<Exploration, "figures" | "notes" | "nextScans"> {
  frames: number;
  files: Map<string, Uint8Array>;
}

const PHASE_LABELS: Record<Phase, string> = {
  structure: "Mapping the room",
  objects: "Mapping its objects",
  refinement: "Refining the map",
};

export async function exploreJob(
  { source, settings }: ExploreJob,
  show: ShowProgress,
): Promise<ExploreOutcome> {
  const observer: Observer = ({ phase, fraction }) => void show(PHASE_LABELS[phase], fraction);
  let exploration: Exploration;
  if ("capturePath" in source) {
    const [capture, gpu] = [await openJobCapture(source), await sharedGpu()];
    const checked = await importJobCapture(capture, source, show);
    exploration = await mapCapture(checked, { gpu, settings, observer, holdOut: source.holdOut });
  } else exploration = await explore(await worldOf(source), { gpu: await sharedGpu(), settings, observer });
  const { figures, notes, nextScans, trajectory, recording } = exploration;
  const files = new Map([
    ["map.ply", mapPly(exploration)],
    ["planes.json", planesJson(exploration)],
    ["report.json", reportJson(exploration)],
  ]);
  if (recording)
    await writeRecording(
      { ...exploration, recording },
      async (path, bytes) => void files.set(`capture/${path}`, bytes),
    );
  return { figures, notes, nextScans, frames: trajectory.length, files };
}

export async function ablateExplorationJob(
  { source, settings, seeds }: ExploreJob,
  show: ShowProgress,
): Promise<AblationRun[]> {
  if ("capturePath" in source)
    throw new Error("--ablate needs a world for the agent to move in, not a capture.");
  return ablateExploration(await worldOf(source), { gpu: await sharedGpu(), settings }, seeds, show);
}

async function worldOf(source: Exclude<ExploreJob["source"], CaptureJob>): Promise<World> {
  if ("room" in source) return proceduralWorld(source.room);
  const { worldPath, metresPerUnit } = source;
  const read = (path: string): Promise<Uint8Array> =>
    readFile(join(dirname(worldPath), path)).catch(unreadable(path));
  return openWorld(basename(worldPath), read, decodeWithSharp, metresPerUnit);
}
