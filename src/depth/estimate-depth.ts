import { median, range, sum } from "d3-array";
import { type Capture, CaptureError, type CaptureFrame, type LoadedImage } from "../capture/capture.ts";
import type { PoseConvention } from "../capture/capture-options.ts";
import type { CheckOptions } from "../capture/check/check-capture.ts";
import { thumbnailOf, typicalDepth } from "../capture/check/thumbnail.ts";
import { farthestFirst } from "../capture/farthest-first.ts";
import type { Gpu } from "../gpu/gpu.ts";
import { type Anchor, anchorsFrom, frontmost, matchPatches } from "./anchors.ts";
import { choosePartners } from "./choose-partners.ts";
import type { DepthNetwork, Prediction } from "./depth-network.ts";
import { fillDepth, PARTNERS } from "./fill-depth.ts";
import { fitAcrossViews } from "./fit-across-views.ts";
import { FrameFit } from "./fit-frame.ts";
import { localPoses, stackPictures } from "./stack-pictures.ts";
import { tryPoses } from "./try-poses.ts";

interface EstimatedFrame {
  frame: CaptureFrame;
  /** With depth in the poses' unit. */
  image: LoadedImage;
}

export interface Estimate {
  frames: EstimatedFrame[];
  /** How their poses were read. */
  poses: PoseConvention;
  /** In the poses' unit. */
  typicalDepth: number;
  /** Of the pixels of the frames that were tried, the share that got a depth. */
  fittedShare: number;
  /** Where the network knows how large things are. */
  metresPerUnit?: number;
}

const MAX_FRAMES = 100;
/** The poses may be in any unit, so the work is done in one where the typical depth is this. */
const WORKING_DEPTH = 2;
/** Structure from motion's points have been through bundle adjustment. */
const SPARSE_WEIGHT = 2;
const NETWORK_SHARE = 0.8;

/** Depth for posed pictures: a network's guesses, or the capture's own, fitted to triangulated points and to each other. */
export async function estimateDepth(
  gpu: Gpu,
  given: Capture,
  network: DepthNetwork | undefined,
  { signal, onProgress }: CheckOptions = {},
): Promise<Estimate> {
  const { poses: convention, typicalDepth: matchedDepth } = await tryPoses(gpu, given);
  const { reading } = given;
  const capture = reading && convention !== reading.poses ? reading.reread({ poses: convention }) : given;
  const frames = chooseFrames(capture);
  return gpu.scoped(async (scope) => {
    const { stack, images } = await stackPictures(scope, frames);
    const sparse: Anchor[][] = [];
    for (const [i, frame] of frames.entries()) {
      const points = (await frame.sparsePoints?.()) ?? new Float32Array();
      sparse.push(frontmost(anchorsFrom(points, images[i].camera, SPARSE_WEIGHT)));
    }
    const roughDepth = median(sparse.flat(), ({ depth }) => depth) ?? matchedDepth;
    const unfit = new CaptureError(
      `No depth can be estimated for ${capture.name}: its pictures match nowhere under its poses. The camera must move between pictures that overlap, and the pose convention and the intrinsics must be right.`,
    );
    if (!roughDepth) throw unfit;

    const scale = WORKING_DEPTH / roughDepth;
    const poses = localPoses(
      frames.map((frame) => frame.worldFromCamera),
      scale,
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
    const metres = fitAcrossViews(
      fits,
      stack.cameras,
      anchors,
      partners,
      reading?.metric ? 1 / scale : undefined,
    );
    await fillDepth(stack, fits, partners);

    const estimated: EstimatedFrame[] = [];
    for (const [i, frame] of frames.entries()) {
      const { depth } = await stack.read(i);
      if (depth.some(Boolean))
        estimated.push({ frame, image: { ...images[i], depth: depth.map((z) => z / scale) } });
    }
    if (estimated.length === 0) throw unfit;
    const fittedShare = sum(estimated, ({ image }) => image.depth.filter(Boolean).length) / stack.pixelCount;
    return {
      frames: estimated,
      poses: convention,
      typicalDepth: typicalDepth(estimated.map(({ image }) => thumbnailOf(image))) ?? roughDepth,
      fittedShare,
      metresPerUnit: metres && metres * scale,
    };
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
