import { blaming, type Capture, CaptureError } from "../capture/capture.ts";
import type { DecodeImage } from "../capture/decode-image.ts";
import type { OnnxRuntime } from "../flow/onnx.ts";
import type { RgbdImage } from "../frames/rgbd.ts";
import { readGlbObjects } from "../io/read-glb-objects.ts";
import { type Lpips, loadLpips } from "../metrics/lpips.ts";
import { reconstruct } from "../pipeline/reconstruct.ts";
import type { RunOptions } from "../pipeline/run.ts";
import { type PlacedObjects, placedObjects } from "./placed-objects.ts";
import { type Evaluation, Scorer } from "./scorer.ts";

export interface EvaluateOptions extends RunOptions {
  truth?: PlacedObjects;
  /** What to score. Without it, the capture is reconstructed. */
  result?: PlacedObjects;
  lpips?: Lpips;
}

/** Stands for a project's capture. Only surfaces are scored then, and objects are paired with the truth by position. */
export const NO_CAPTURE: Capture = {
  name: "A project",
  format: "",
  frames: [],
  hasMasks: false,
  instanceNames: {},
  notes: [],
};

const SCORED_EVERY = 5;
const MAX_SCORED_FRAMES = 40;
const MAX_SCORED_PIXELS = 640 * 480;

/** The paper's metrics for a result, and whether the frames that it was compared with were kept from it. */
export async function evaluate(options: EvaluateOptions): Promise<Evaluation & { heldOut: boolean }> {
  const { scorer, capture } = await prepareScoring(options);
  const result = options.result ?? placedObjects(await reconstruct({ ...options, capture }));
  return { ...(await scorer.score(result)), heldOut: capture !== options.capture };
}

/** Images are scored on every fifth frame. With no truth those are the only test, so a run must do without them. */
export async function prepareScoring({
  gpu,
  capture,
  truth: given,
  result,
  lpips,
}: Omit<EvaluateOptions, "pack" | "settings">): Promise<{ scorer: Scorer; capture: Capture }> {
  const own = given ? undefined : await capture.truth?.();
  const truth = own?.size ? own : given;
  const { frames, name } = capture;
  const isScored = (_: unknown, i: number): boolean => i % SCORED_EVERY === SCORED_EVERY - 1;
  const scored = frames.filter(isScored);
  if (scored.length === 0 && !truth) {
    throw new CaptureError(
      `${name} has too few frames to score on every fifth: it needs ${SCORED_EVERY}, or a truth.`,
    );
  }
  const images: RgbdImage[] = [];
  const stride = Math.ceil(scored.length / MAX_SCORED_FRAMES);
  for (const frame of scored.filter((_, i) => i % stride === 0))
    images.push(await frame.load(MAX_SCORED_PIXELS));
  return {
    scorer: new Scorer(gpu, capture, images, { truth, lpips }),
    capture:
      truth || result ? capture : { ...capture, frames: frames.filter((frame, i) => !isScored(frame, i)) },
  };
}

/** Reads a truth or a result that the user gave. */
export async function openObjects(
  name: string,
  read: () => Promise<Uint8Array>,
  decode: DecodeImage,
): Promise<PlacedObjects> {
  const objects = await blaming(name, "cannot be read as a GLB", async () =>
    readGlbObjects(await read(), decode),
  );
  if (objects.size === 0) throw new CaptureError(`${name} has no mesh under a node named object-<id>.`);
  if ([...objects.keys()].some((id) => id < 1 || id >= 2 ** 16))
    throw new CaptureError(`${name} has an object id outside 1 to 65535.`);
  return objects;
}

/** Reads the LPIPS weights that the user gave. */
export function openLpips(
  name: string,
  read: () => Promise<Uint8Array>,
  runtime: OnnxRuntime,
): Promise<Lpips> {
  return blaming(name, "cannot be used for LPIPS", async () => loadLpips(runtime, await read()));
}
