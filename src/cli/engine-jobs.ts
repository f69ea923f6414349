import { readFile } from "node:fs/promises";
import type { Capture } from "../capture/capture.ts";
import type { CheckedCapture } from "../capture/check/summary.ts";
import { ablate, ablationsNumbered } from "../experiments/ablate.ts";
import { type EvaluateOptions, evaluate, openLpips, openObjects } from "../experiments/evaluate.ts";
import { align } from "../pipeline/align.ts";
import { exportViews } from "../pipeline/export-views.ts";
import { reconstruct } from "../pipeline/reconstruct.ts";
import type { PacklessOptions } from "../pipeline/run.ts";
import { ALIGN_STAGES, STAGES, type Stage } from "../pipeline/scene.ts";
import type { Settings } from "../pipeline/settings.ts";
import { withPack } from "../pipeline/with-pack.ts";
import { decodeWithSharp } from "./decode-with-sharp.ts";
import { ablateExplorationJob, exploreJob } from "./explore-jobs.ts";
import { type CaptureJob, importJobCapture, openJobCapture } from "./import-capture-path.ts";
import { nodeRuntime } from "./node-runtime.ts";
import { openAssetPaths } from "./open-asset-paths.ts";
import { openGpu } from "./open-gpu.ts";
import { openPackPath } from "./open-pack-path.ts";
import type { ShowProgress } from "./progress.ts";

export interface EngineJob extends CaptureJob {
  packPath: string;
  settings: Settings;
  gaussians?: boolean;
  truthPath?: string;
  resultPath?: string;
  lpipsPath?: string;
  seeds?: number;
  tables?: string[];
  assetPaths?: string[];
  assign?: Record<string, number[]>;
}

const STAGE_LABELS: Record<Stage, string> = {
  read: "Reading the frames",
  structure: "Finding the room and its objects",
  select: "Selecting views",
  generate: "Generating shapes",
  layout: "Refining the layout",
  finish: "Finishing surfaces",
};

/** What the engine's process can be asked to do. */
export const ENGINE_JOBS = {
  explore: exploreJob,
  ablateExploration: ablateExplorationJob,
  reconstruct: async (job: EngineJob, show: ShowProgress) => reconstruct(await open(job, show)),
  align: async (job: EngineJob, show: ShowProgress) => {
    const capture = await openJobCapture(job);
    const assets = await openAssetPaths(job.assetPaths ?? [], { ...capture, assign: job.assign });
    const options = await start(job, capture, show, ALIGN_STAGES);
    return { scene: await align({ ...options, assets }), assets: assets.assets };
  },
  views: async (job: EngineJob, show: ShowProgress) =>
    exportViews(await start(job, await openJobCapture(job), show, ["read", "structure", "select"])),
  evaluate: async (job: EngineJob, show: ShowProgress) => {
    const options = await open(job, show);
    const { summary, notes } = options.capture;
    return { ...(await evaluate(options)), capture: { ...summary, notes } };
  },
  ablate: async (job: EngineJob, show: ShowProgress) =>
    ablate({
      experiments: job.tables && ablationsNumbered(job.tables),
      ...(await open(job, () => {})),
      seeds: job.seeds ?? 1,
      onVariant: show,
    }),
};

/** Opens all the inputs before any long work, so that a bad one fails at once. */
async function open(
  job: EngineJob,
  show: ShowProgress,
): Promise<EvaluateOptions & { capture: CheckedCapture }> {
  const { packPath, truthPath, resultPath, lpipsPath } = job;
  const capture = await openJobCapture(job);
  const [truth, result] = await Promise.all(
    [truthPath, resultPath].map((path) =>
      path === undefined ? undefined : openObjects(path, () => readFile(path), decodeWithSharp),
    ),
  );
  const options = await start(job, capture, show, STAGES);
  const runtime = await nodeRuntime(options.gpu);
  const pack = await openPackPath(packPath, runtime);
  return {
    ...options,
    settings: withPack(job.settings, pack.id, job.settings.distilled),
    gaussians: job.gaussians,
    truth,
    result,
    pack,
    lpips:
      lpipsPath === undefined ? undefined : await openLpips(lpipsPath, () => readFile(lpipsPath), runtime),
  };
}

/** Opens the GPU, and shows the progress of the stages that the job has. */
async function start(
  job: EngineJob,
  capture: Capture,
  show: ShowProgress,
  stages: readonly Stage[],
): Promise<PacklessOptions & { capture: CheckedCapture }> {
  const gpu = await openGpu();
  const pace = gpu.adapter.software ? " (no GPU: slow)" : "";
  return {
    gpu,
    capture: await importJobCapture(
      capture,
      job,
      async () => gpu,
      (label, fraction) => show(label + pace, fraction),
    ),
    settings: job.settings,
    onEvent: (event) => {
      if (event.type !== "progress" || !stages.includes(event.stage)) return;
      show(
        `${stages.indexOf(event.stage) + 1}/${stages.length} ${STAGE_LABELS[event.stage]}${pace}`,
        event.fraction,
      );
    },
  };
}
