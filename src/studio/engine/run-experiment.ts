import { ablate, ablations } from "../../experiments/ablate.ts";
import {
  type EvaluateOptions,
  evaluate,
  NO_CAPTURE,
  openLpips,
  openObjects,
} from "../../experiments/evaluate.ts";
import {
  ablationFindings,
  evaluationFindings,
  type Findings,
  NO_FRAMES_NOTE,
} from "../../experiments/findings.ts";
import { type PlacedObjects, placedObjects } from "../../experiments/placed-objects.ts";
import type { OnnxRuntime } from "../../flow/onnx.ts";
import type { Pack } from "../../flow/pack.ts";
import { type RunEvent, STAGES } from "../../pipeline/scene.ts";
import { STAGE_LABELS } from "../stage-labels.ts";
import { decodeImage } from "./decode-image.ts";
import type { Experiment, ExperimentProgress, Task } from "./experiment.ts";
import { openSource } from "./open-source.ts";

const SCORING = { doing: "Scoring" };

/** Opens all the inputs before any long work, so that a bad one fails at once. */
export async function runExperiment(
  runtime: OnnxRuntime,
  loadPack: () => Promise<Pack>,
  { task, source, settings, truth, lpips }: Experiment,
  onProgress: (progress: ExperimentProgress) => void,
): Promise<Findings> {
  const { gpu } = runtime;
  const options: EvaluateOptions = {
    gpu,
    pack: NO_PACK,
    settings,
    capture: source ? await openSource(source, gpu) : NO_CAPTURE,
    corrections: source?.corrections,
    truth: truth && (await openGlb(truth)),
    lpips: lpips && (await openLpips(lpips.name, () => bytesOf(lpips), runtime)),
  };
  if (task.kind === "ablations")
    return runAblations({ ...options, pack: await loadPack() }, task, onProgress);

  const result = task.kind === "glb" ? await openGlb(task.file) : task.scene && placedObjects(task.scene);
  if (result) onProgress(SCORING);
  else options.pack = await loadPack();
  const onEvent = (event: RunEvent): void => {
    if (event.type !== "progress") return;
    const fraction = (STAGES.indexOf(event.stage) + event.fraction) / STAGES.length;
    onProgress(fraction < 1 ? { doing: STAGE_LABELS[event.stage].doing, fraction } : SCORING);
  };
  return evaluationFindings(
    await evaluate({ ...options, result, onEvent }),
    source ? undefined : NO_FRAMES_NOTE,
  );
}

async function runAblations(
  options: EvaluateOptions,
  { tables, seeds }: Extract<Task, { kind: "ablations" }>,
  onProgress: (progress: ExperimentProgress) => void,
): Promise<Findings> {
  onProgress({ doing: STAGE_LABELS.read.doing });
  const rows = await ablate({
    ...options,
    seeds,
    experiments: Object.fromEntries(tables.map((table) => [table, ablations()[table]])),
    onVariant: (doing, fraction) => onProgress({ doing, fraction }),
  });
  return ablationFindings(rows, seeds);
}

/** Scoring a given result generates nothing. */
const NO_PACK = {} as Pack;

function openGlb(file: File): Promise<PlacedObjects> {
  return openObjects(file.name, () => bytesOf(file), decodeImage);
}

async function bytesOf(file: File): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}
