import { readFile } from "node:fs/promises";
import type { Capture } from "../capture/capture.ts";
import type { CheckedCapture } from "../capture/check/summary.ts";
import { ablate, ablationsNamed } from "../experiments/ablate.ts";
import {
  type EvaluateOptions,
  evaluate,
  NO_CAPTURE,
  openLpips,
  openObjects,
} from "../experiments/evaluate.ts";
import { type PlacedObjects, placedObjects } from "../experiments/placed-objects.ts";
import { Scorer } from "../experiments/scorer.ts";
import type { OnnxRuntime } from "../flow/onnx.ts";
import type { Pack } from "../flow/pack.ts";
import { align } from "../pipeline/align.ts";
import { exportViews } from "../pipeline/export-views.ts";
import type { PacklessOptions } from "../pipeline/run.ts";
import { ALIGN_STAGES, STAGES, type Stage } from "../pipeline/scene.ts";
import { decodeWithSharp } from "./decode-with-sharp.ts";
import { ablateExplorationJob, exploreJob } from "./explore-jobs.ts";
import { type CaptureJob, importJobCapture, openJobCapture } from "./import-capture-path.ts";
import { nodeRuntime } from "./node-runtime.ts";
import { openAssetPaths } from "./open-asset-paths.ts";
import { sharedGpu } from "./open-gpu.ts";
import { openPackPath } from "./open-pack-path.ts";
import { isProjectPath, openProjectPath } from "./open-project-path.ts";
import type { ShowProgress } from "./progress.ts";
import { reconstructTracing } from "./reconstruct-tracing.ts";
import { type Keep, shapesIn } from "./shapes-folder.ts";

export interface EngineJob extends CaptureJob, Pick<PacklessOptions, "settings" | "corrections"> {
  packPath: string;
  extensions?: string[];
  /** Where a converted pack's shapes are kept, for an interrupted run to go on from. */
  shapesPath?: string;
  gaussians?: boolean;
  /** The ids of the objects whose fusion is written out. */
  traced?: number[];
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
  /** What fails here would fail for every capture. */
  warmUp: async ({ packPath }: Pick<EngineJob, "packPath">) => void (await generatorAt(packPath)),
  reconstruct: async (job: EngineJob, show: ShowProgress, keep: Keep) =>
    reconstructTracing(await open(job, show, keep), job.traced ?? [], show),
  align: async (job: EngineJob, show: ShowProgress) => {
    const capture = await openJobCapture(job);
    const instanceNames = job.corrections?.names ?? capture.instanceNames;
    const assets = await openAssetPaths(job.assetPaths ?? [], {
      ...capture,
      instanceNames,
      assign: job.assign,
    });
    const options = await start(job, capture, show, ALIGN_STAGES);
    return { scene: await align({ ...options, assets }), assets: assets.assets };
  },
  views: async (job: EngineJob, show: ShowProgress) =>
    exportViews(await start(job, await openJobCapture(job), show, ["read", "structure", "select"])),
  evaluate: async (job: EngineJob, show: ShowProgress, keep: Keep) => {
    if (await isProjectPath(job.capturePath)) return { ...(await scoreProject(job)), heldOut: false };
    const options = await open(job, show, keep);
    const { summary, notes } = options.capture;
    return { ...(await evaluate(options)), capture: { ...summary, notes } };
  },
  ablate: async (job: EngineJob, show: ShowProgress, keep: Keep) =>
    ablate({
      experiments: job.tables && ablationsNamed(job.tables),
      ...(await open(job, () => {}, keep)),
      // A shape that is read back costs no model passes and no time, which the tables report.
      finished: undefined,
      seeds: job.seeds ?? 1,
      onVariant: show,
    }),
};

let generator: { runtime: OnnxRuntime; pack: Pack } | undefined;

/** A process serves one command, which has one pack. */
async function generatorAt(packPath: string): Promise<NonNullable<typeof generator>> {
  if (generator) return generator;
  const runtime = await nodeRuntime(await sharedGpu());
  generator = { runtime, pack: await openPackPath(packPath, runtime) };
  return generator;
}

/** Opens all the inputs before any long work, so that a bad one fails at once. */
async function open(
  job: EngineJob,
  show: ShowProgress,
  keep: Keep,
): Promise<EvaluateOptions & { capture: CheckedCapture }> {
  const { packPath, shapesPath, gaussians, truthPath, resultPath, lpipsPath } = job;
  const capture = await openJobCapture(job);
  const [truth, result] = await Promise.all(
    [truthPath, resultPath].map((path) => (path === undefined ? undefined : objectsAt(path))),
  );
  const options = await start(job, capture, show, STAGES);
  const { runtime, pack } = await generatorAt(packPath);
  return {
    ...options,
    gaussians,
    truth,
    result,
    pack,
    // The built-in pack is quick, and a kept shape has no Gaussians.
    finished: shapesPath && pack.id && !gaussians ? shapesIn(shapesPath, keep) : undefined,
    lpips:
      lpipsPath === undefined ? undefined : await openLpips(lpipsPath, () => readFile(lpipsPath), runtime),
  };
}

async function objectsAt(path: string): Promise<PlacedObjects> {
  if (await isProjectPath(path)) return placedObjects(await openProjectPath(path));
  return openObjects(path, () => readFile(path), decodeWithSharp);
}

async function scoreProject({ capturePath, truthPath, resultPath }: EngineJob): ReturnType<Scorer["score"]> {
  if (!truthPath || resultPath)
    throw new Error(
      `${capturePath} holds no frames. Score it against a --truth, or give its capture, and it as --result.`,
    );
  const [result, truth] = [await objectsAt(capturePath), await objectsAt(truthPath)];
  return new Scorer(await sharedGpu(), NO_CAPTURE, [], { truth }).score(result);
}

/** Opens the GPU, and shows the progress of the stages that the job has. */
async function start(
  job: EngineJob,
  capture: Capture,
  show: ShowProgress,
  stages: readonly Stage[],
): Promise<PacklessOptions & { capture: CheckedCapture }> {
  const gpu = await sharedGpu();
  const pace = gpu.adapter.software ? " (no GPU: slow)" : "";
  return {
    gpu,
    capture: await importJobCapture(capture, job, (label, fraction) => show(label + pace, fraction)),
    settings: job.settings,
    corrections: job.corrections,
    onEvent: (event) => {
      if (event.type !== "progress" || !stages.includes(event.stage)) return;
      show(
        `${stages.indexOf(event.stage) + 1}/${stages.length} ${STAGE_LABELS[event.stage]}${pace}`,
        event.fraction,
      );
    },
  };
}
