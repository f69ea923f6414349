import { basename, resolve } from "node:path";
import {
  type Capture,
  CaptureError,
  MissingIntrinsicsError,
  SeveralCapturesError,
} from "../capture/capture.ts";
import type { ImportOptions } from "../capture/check/import-options.ts";
import type { CheckedCapture } from "../capture/check/summary.ts";
import { DEPTH_MODELS, isDepthModelKey } from "../depth/depth-models.ts";
import { type DepthNetwork, loadDepthNetwork, networkAmong } from "../depth/depth-network.ts";
import { MissingDepthError } from "../depth/with-estimated-depth.ts";
import type { Gpu } from "../gpu/gpu.ts";
import { importCapture, withOptions } from "../pipeline/import-capture.ts";
import { openSample } from "../procedural/samples/open-sample.ts";
import { PROJECT_EXTENSION } from "../project/extension.ts";
import { obtainWeights } from "../weights/weights.ts";
import { sampleIn } from "./capture-path.ts";
import { nodePlatform } from "./node-platform.ts";
import { nodeRuntime } from "./node-runtime.ts";
import { filesAt, openCapturePath } from "./open-capture-path.ts";
import type { ShowProgress } from "./progress.ts";
import { weightsFolder } from "./weights-folder.ts";

export interface CaptureJob {
  capturePath: string;
  /** `masks` and `depthModel` may be paths. */
  importOptions?: ImportOptions;
  depthIsOptional?: boolean;
}

const [[SUGGESTED, { megabytes }]] = Object.entries(DEPTH_MODELS);
const REMEDIES = [
  [MissingIntrinsicsError, "Add --intrinsics fx,fy,cx,cy."],
  [SeveralCapturesError, "Name it with --folder."],
  [
    MissingDepthError,
    `Add --depth-model ${SUGGESTED}, which downloads ${megabytes} MB from huggingface.co once.`,
  ],
] as const;

/** Reads only the poses, so that a bad capture fails at once. */
export async function openJobCapture({ capturePath, importOptions }: CaptureJob): Promise<Capture> {
  const sample = sampleIn(capturePath);
  const { folder, masks, intrinsics, depthUnitsPerMetre, depthIsRayLength, poses } = importOptions ?? {};
  if (sample && (folder || masks || intrinsics || depthUnitsPerMetre || depthIsRayLength || poses))
    throw new CaptureError(`${capturePath} is rendered, so it takes no option on how files are read.`);
  if (sample) return openSample(await nodePlatform.openGpu(), sample);
  if (capturePath.endsWith(PROJECT_EXTENSION))
    throw new CaptureError(
      `${capturePath} is a project, which holds no frames. Give its capture, and the project as --settings.`,
    );
  return openCapturePath(capturePath, importOptions).catch(withRemedy);
}

/** Checks the capture, estimates any missing depth, and applies the user's options. */
export async function importJobCapture(
  capture: Capture,
  { importOptions: options = {}, depthIsOptional }: CaptureJob,
  show: ShowProgress,
  signal?: AbortSignal,
): Promise<CheckedCapture> {
  const { masks, depthModel } = options;
  const { openGpu } = nodePlatform;
  const openNetwork =
    depthModel === undefined
      ? undefined
      : async () => openDepthNetwork(depthModel, await openGpu(), show, signal);
  const checked = await importCapture(capture, {
    openGpu,
    openNetwork,
    depthIsOptional,
    signal,
    onProgress: show,
  }).catch(withRemedy);
  // A result may be shared, so it keeps no paths of this machine.
  const nameOf = (path?: string): string | undefined => path && basename(resolve(path));
  return withOptions(checked, { ...options, masks: nameOf(masks), depthModel: nameOf(depthModel) });
}

async function openDepthNetwork(
  choice: string,
  gpu: Gpu,
  show: ShowProgress,
  signal?: AbortSignal,
): Promise<DepthNetwork> {
  const runtime = await nodeRuntime(gpu);
  if (!isDepthModelKey(choice)) return networkAmong(runtime, choice, await filesAt(choice));
  const model = DEPTH_MODELS[choice];
  const [bytes] = await obtainWeights(model, weightsFolder(), {
    hub: process.env.HF_ENDPOINT || undefined,
    signal,
    onProgress: (fraction) => show(`Downloading ${model.name} (${model.megabytes} MB)`, fraction),
  });
  return loadDepthNetwork(runtime, model.name, bytes);
}

function withRemedy(error: Error): never {
  const remedy = REMEDIES.find(([kind]) => error instanceof kind);
  throw remedy ? new CaptureError(`${error.message} ${remedy[1]}`, { cause: error }) : error;
}
