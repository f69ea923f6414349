import { median, range } from "d3-array";
import { type Capture, CaptureError, type CaptureFrame, type LoadedImage } from "../capture/capture.ts";
import type { CheckOptions } from "../capture/check/check-capture.ts";
import { withPositionTimes } from "../capture/check/scale-capture.ts";
import { farthestFirst } from "../capture/load-frames.ts";
import { mapAhead } from "../capture/map-ahead.ts";
import { valueAt } from "../capture/resample-frame.ts";
import { FrameStack } from "../frames/frame-stack.ts";
import { spread } from "../geometry/spread.ts";
import { mat4, vec3 } from "../geometry/transform.ts";
import type { Gpu } from "../gpu/gpu.ts";
import { type Anchor, anchorsFrom, frontmost, matchPatches } from "./anchors.ts";
import { choosePartners } from "./choose-partners.ts";
import type { DepthNetwork, Prediction } from "./depth-network.ts";
import { fillDepth, PARTNERS } from "./fill-depth.ts";
import { fitAcrossViews } from "./fit-across-views.ts";
import { FrameFit } from "./fit-frame.ts";

export interface EstimatedFrame {
  frame: CaptureFrame;
  /** With depth in the poses' unit. */
  image: LoadedImage;
}

export interface Estimate {
  frames: EstimatedFrame[];
  /** In the poses' unit. */
  typicalDepth: number;
  /** Where the network knows how large things are. */
  metresPerUnit?: number;
}

const MAX_FRAMES = 100;
const FRAME_PIXELS = 320 * 240;
/** The poses may be in any unit, so the work is done in one where the typical depth is this. */
const WORKING_DEPTH = 2;
const TRIAL_FRAMES = 8;
/** Structure from motion's points have been through bundle adjustment. */
const SPARSE_WEIGHT = 2;
const NETWORK_SHARE = 0.8;

/** Depth for posed pictures: a network's guesses, or the capture's own, fitted to triangulated points and to each other. */
export async function estimateDepth(
  gpu: Gpu,
  capture: Capture,
  network: DepthNetwork | undefined,
  { signal, onProgress }: CheckOptions = {},
): Promise<Estimate> {
  const frames = chooseFrames(capture);
  const images: LoadedImage[] = [];
  for await (const [, image] of mapAhead(frames, (frame) => frame.load(FRAME_PIXELS))) images.push(image);
  return gpu.scoped(async (scope) => {
    const stack = new FrameStack(
      scope,
      images.map(({ camera }) => camera),
    );
    for (const [i, image] of images.entries()) await stack.write(i, image);
    const sparse: Anchor[][] = [];
    for (const [i, frame] of frames.entries()) {
      const points = (await frame.sparsePoints?.()) ?? new Float32Array();
      sparse.push(frontmost(anchorsFrom(points, images[i].camera, SPARSE_WEIGHT)));
    }
    const typicalDepth = medianDepth(sparse) ?? (await trialDepth(stack));
    const unfit = new CaptureError(
      `No depth can be estimated for ${capture.name}: its pictures match nowhere under its poses. The camera must move between pictures that overlap, and the pose convention and the intrinsics must be right.`,
    );
    if (!typicalDepth) throw unfit;

    const scale = WORKING_DEPTH / typicalDepth;
    const toOrigin = mat4.translation(vec3.negate(mat4.getTranslation(frames[0].worldFromCamera)));
    const poses = frames.map((frame) =>
      withPositionTimes(mat4.multiply(toOrigin, frame.worldFromCamera), scale),
    );
    stack.setPoses(poses);
    const anchors = (await matchPatches(stack, range(frames.length), WORKING_DEPTH)).map((matched, i) => [
      ...matched,
      ...sparse[i].map((anchor) => ({ ...anchor, depth: anchor.depth * scale })),
    ]);
    const fits: FrameFit[] = [];
    for (const [i, frame] of frames.entries()) {
      signal?.throwIfAborted();
      onProgress?.((NETWORK_SHARE * i) / frames.length);
      fits.push(new FrameFit(await predict(frame, images[i], network)));
    }
    const partners = choosePartners(poses, WORKING_DEPTH, PARTNERS);
    await fitAcrossViews(fits, stack.cameras, anchors, partners, async () => signal?.throwIfAborted());
    await fillDepth(stack, fits, partners);

    const estimated: EstimatedFrame[] = [];
    for (const [i, frame] of frames.entries()) {
      const { depth } = await stack.read(i);
      if (depth.some(Boolean))
        estimated.push({ frame, image: { ...images[i], depth: depth.map((z) => z / scale) } });
    }
    if (estimated.length === 0) throw unfit;
    const ratios = fits.flatMap(({ prediction }, i) =>
      prediction.kind === "metres"
        ? anchors[i].map(({ u, v, depth }) => (valueAt(prediction, u, v) / depth) * scale)
        : [],
    );
    return { frames: estimated, typicalDepth, metresPerUnit: median(ratios) };
  });
}

function chooseFrames({ frames }: Capture): CaptureFrame[] {
  const chosen = new Set<number>();
  for (const index of farthestFirst(frames.map((frame) => frame.worldFromCamera)))
    if (chosen.add(index).size === MAX_FRAMES) break;
  return frames.filter((_, index) => chosen.has(index));
}

async function predict(frame: CaptureFrame, image: LoadedImage, network?: DepthNetwork): Promise<Prediction> {
  if (network && frame.photo) return network.predict(image.camera, frame.photo);
  if (frame.relativeDepth) return { ...(await frame.relativeDepth()), kind: "depth" };
  throw new CaptureError(`${frame.name} has no depth, and no guess at it.`);
}

function medianDepth(anchors: readonly Anchor[][]): number | undefined {
  return median(anchors.flat(), ({ depth }) => depth);
}

/** Starts from how far the cameras range, which is of the order of a room's depth. */
async function trialDepth(stack: FrameStack): Promise<number | undefined> {
  const places = stack.cameras.map((camera) => mat4.getTranslation(camera.worldFromCamera));
  const reach = median(places, (place) => vec3.distance(place, places[0]));
  if (!reach) return undefined;
  return medianDepth(await matchPatches(stack, spread(range(places.length), TRIAL_FRAMES), reach));
}
