import type { Capture } from "../../capture/capture.ts";
import type { CheckedCapture } from "../../capture/check/summary.ts";
import { DEPTH_MODELS } from "../../depth/depth-models.ts";
import { type DepthNetwork, loadDepthNetwork, networkAmong } from "../../depth/depth-network.ts";
import type { OnnxRuntime } from "../../flow/onnx.ts";
import type { Gpu } from "../../gpu/gpu.ts";
import { glimpse } from "../../pipeline/glimpse.ts";
import { importCapture, withOptions } from "../../pipeline/import-capture.ts";
import type { RunEvent } from "../../pipeline/scene.ts";
import { openSample } from "../../procedural/samples/open-sample.ts";
import { obtainWeights } from "../../weights/weights.ts";
import { openPicked } from "./open-picked.ts";
import { openRuntime } from "./open-runtime.ts";
import type { Picked, Source, SourceOptions } from "./source.ts";
import { browserWeightsCache } from "./weights-cache.ts";

type OnEvent = (event: RunEvent) => void;

/** The worker's last capture. Estimating depth takes minutes, and the next run is mostly of the same files. */
let last: { key: string; opened: Promise<Capture>; imported?: CheckedCapture } | undefined;

/** Shows a few frames of a new capture at once, before the engine has loaded. */
export async function glimpseSource(source: Source, onEvent: OnEvent): Promise<void> {
  if (!("files" in source) || last?.key === keyOf(source)) return;
  const capture = await entryOf(source).opened;
  if (!capture.lacksDepth) onEvent({ type: "survey", survey: await glimpse(capture) });
}

/** The capture checked, with depth, and with the user's options. `runtime` saves opening another for a depth model. */
export async function openSource(
  source: Source,
  gpu: Gpu,
  runtime?: OnnxRuntime,
  onEvent?: OnEvent,
): Promise<CheckedCapture> {
  const { masks, depthModel, ...options } = source.options ?? {};
  const importFrom = (capture: Capture): Promise<CheckedCapture> =>
    importCapture(capture, {
      openGpu: async () => gpu,
      openNetwork: depthModel && (async () => openNetwork(depthModel, runtime ?? (await openRuntime()))),
      onProgress: (_, fraction) =>
        onEvent?.({ type: "progress", stage: "read", fraction: capture.lacksDepth ? fraction : 0 }),
    });
  const names = {
    masks: masks?.name,
    depthModel: typeof depthModel === "object" ? depthModel.name : depthModel,
  };
  if (!("files" in source)) return withOptions(await importFrom(openSample(gpu, source.sample)), options);
  const entry = entryOf(source);
  entry.imported ??= await importFrom(await entry.opened);
  return withOptions(entry.imported, { ...options, ...names });
}

function entryOf(source: Source & Picked): NonNullable<typeof last> {
  const key = keyOf(source);
  if (last?.key !== key) last = { key, opened: openPicked(source, source.options) };
  return last;
}

/** A source arrives as a copy, so it is known by its files and by the options that bear on reading them. */
function keyOf({ name, files, options = {} }: Source & Picked): string {
  const { up: _up, crop: _crop, range: _range, knownLength: _knownLength, ...reading } = options;
  return JSON.stringify([name, files, reading], (_, value) =>
    value instanceof File ? [value.size, value.lastModified] : value,
  );
}

async function openNetwork(
  choice: NonNullable<SourceOptions["depthModel"]>,
  runtime: OnnxRuntime,
): Promise<DepthNetwork> {
  if (typeof choice === "object")
    return networkAmong(
      runtime,
      choice.name,
      choice.files.map(({ path, file }) => ({ path, open: async () => file })),
    );
  const [bytes] = await obtainWeights(DEPTH_MODELS[choice], browserWeightsCache);
  return loadDepthNetwork(runtime, DEPTH_MODELS[choice].name, bytes);
}
