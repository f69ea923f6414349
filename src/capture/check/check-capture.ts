import type { Capture, CaptureFrame, Reading } from "../capture.ts";
import { leftOutNote } from "../left-out-note.ts";
import { mapAhead } from "../map-ahead.ts";
import { blameScale } from "./blame-scale.ts";
import { chooseSample } from "./choose-sample.ts";
import { diagnose } from "./diagnose.ts";
import { type Candidate, findReading, SOUND_AGREEMENT } from "./find-reading.ts";
import { findStrayFrames } from "./find-stray-frames.ts";
import { scaleCapture } from "./scale-capture.ts";
import { type CheckedCapture, percent, rounded, type Summary } from "./summary.ts";
import { hasRelief, THUMBNAIL_PIXELS, type Thumbnail, thumbnailOf, typicalDepth } from "./thumbnail.ts";

export interface CheckOptions {
  signal?: AbortSignal;
  onProgress?(fraction: number): void;
}

/** A scale found with another convention is that convention's own within this ratio. */
const SAME_SCALE = 1.07;
/** Fewer frames than this may well each show another part of a room. */
const MUST_OVERLAP = 10;
const ENGINE_READING = { poses: "c2w-opencv", depthIsRayLength: false } as const;

/**
 * Tests the pose convention and the depth scale on a few frames, and gives the capture as it is best read. What the
 * user has set is never changed.
 */
export async function checkCapture(capture: Capture, options: CheckOptions = {}): Promise<CheckedCapture> {
  const path = capture.frames.map((frame) => frame.worldFromCamera);
  const sample = capture.lacksDepth ? [] : chooseSample(path);
  const loaded = await thumbnailsOf(
    sample.map((index) => capture.frames[index]),
    options,
  );
  const indices = sample.filter((_, i) => hasRelief(loaded[i]));
  const thumbnails = loaded.filter(hasRelief);
  const verdict = findReading(
    thumbnails,
    indices.map((index) => path[index]),
    capture.reading ?? ENGINE_READING,
  );
  const { given, winner } = verdict;
  const depth = typicalDepth(loaded);
  const change = winner && depth && capture.reading && changeTo(winner, capture.reading, depth);
  const read = change ? change.capture : capture;
  const { agreement, overlaps } = change ? winner : given;
  const asRead = given.overlaps
    ? `The frames' depth agrees at only ${percent(given.agreement)} of their shared points.`
    : "The frames do not overlap as they were read.";
  const isUnsound = overlaps ? agreement < SOUND_AGREEMENT : thumbnails.length >= MUST_OVERLAP;
  const warnings: string[] = [];
  if (winner && !change) warnings.push(`${asRead} ${suggestion(winner, given, capture.reading)}`);
  else if (!winner && (verdict.rivals.length > 0 || isUnsound))
    warnings.push(`${asRead} ${diagnose(thumbnails, indices, path, verdict)}`);
  const { poses, depthUnitsPerMetre, depthIsRayLength } = read.reading ?? {};
  const poseScale = change ? change.poseScale : 1;
  const summary: Summary = {
    frames: path.length,
    ...(await sizesOf(capture.frames[0])),
    estimatedBy: capture.depthEstimatedBy,
    poses,
    ...(!capture.lacksDepth && { depthUnitsPerMetre, depthIsRayLength }),
    poseScale,
    typicalDepth: depth && depth * (change ? change.depthScale : 1),
    agreement: overlaps ? agreement : undefined,
    badPoses: [],
    blurred: [],
    warnings,
    options: {},
  };
  const gain = `The frames' depth then agrees at ${percent(agreement)} of their shared points, against ${percent(given.agreement)}.`;
  const notes = change ? [...read.notes, [...change.sentences, gain].join(" ")] : read.notes;
  return { ...scaleCapture(read, poseScale, 1), notes, summary };
}

/** Looks at every frame, where a run looks only at those that it loads. */
export async function withoutStrayFrames(
  capture: CheckedCapture,
  options: CheckOptions = {},
): Promise<CheckedCapture> {
  const { frames, summary } = capture;
  if (capture.lacksDepth) return capture;
  const strays = findStrayFrames(
    await thumbnailsOf(frames, options),
    [...frames.keys()],
    frames.map((frame) => frame.worldFromCamera),
  );
  const badPoses = strays.map((index) => frames[index].name);
  return {
    ...capture,
    frames: frames.filter((_, index) => !strays.includes(index)),
    notes: [...capture.notes, ...badPosesNote(badPoses)],
    summary: { ...summary, badPoses },
  };
}

export function badPosesNote(names: readonly string[]): string[] {
  return leftOutNote("a pose that does not fit the other frames", names);
}

async function thumbnailsOf(
  frames: readonly CaptureFrame[],
  { signal, onProgress }: CheckOptions,
): Promise<Thumbnail[]> {
  const thumbnails: Thumbnail[] = [];
  for await (const [, image] of mapAhead(frames, (frame) => frame.load(THUMBNAIL_PIXELS))) {
    signal?.throwIfAborted();
    thumbnails.push(thumbnailOf(image));
    onProgress?.(thumbnails.length / frames.length);
  }
  return thumbnails;
}

async function sizesOf(frame: CaptureFrame): Promise<Pick<Summary, "colorSize" | "depthSize">> {
  const stored = await frame.stored?.();
  const color = stored?.lens ?? (await frame.load(Infinity)).camera;
  const depth = stored ? stored.depth : color;
  return { colorSize: [color.width, color.height], depthSize: depth && [depth.width, depth.height] };
}

/** The winner's reading, unless it goes against what the user has set. */
function changeTo(
  { poses, depthIsRayLength, poseScale: ratio }: Candidate,
  reading: Reading,
  depth: number,
): { capture: Capture; poseScale: number; depthScale: number; sentences: string[] } | undefined {
  const sentences: string[] = [];
  if (poses !== reading.poses) {
    if (reading.posesFrom === "user") return undefined;
    sentences.push(`The poses are read as ${poses}, not ${reading.poses}.`);
  }
  if (depthIsRayLength !== reading.depthIsRayLength) {
    if (reading.depthIsRayLength) return undefined;
    sentences.push("Depth is read as the distance from the camera, not along its axis.");
  }
  const isSame = sentences.length > 0 && Math.max(ratio, 1 / ratio) < SAME_SCALE;
  const scale = isSame ? { poseScale: 1 } : blameScale(ratio, depth, reading);
  if (!scale) return undefined;
  const { poseScale = 1, depthUnitsPerMetre } = scale;
  if (depthUnitsPerMetre)
    sentences.push(
      `Depth is read as ${depthUnitsPerMetre} units a metre, not ${reading.depthUnitsPerMetre}.`,
    );
  if (poseScale !== 1)
    sentences.push(`The cameras' positions are multiplied by ${rounded(poseScale)}, to fit the depth.`);
  const capture = reading.reread({
    poses,
    depthIsRayLength,
    ...(depthUnitsPerMetre && { depthUnitsPerMetre }),
  });
  const depthScale = depthUnitsPerMetre ? reading.depthUnitsPerMetre / depthUnitsPerMetre : 1;
  return { capture, poseScale, depthScale, sentences };
}

function suggestion(winner: Candidate, given: Candidate, reading?: Reading): string {
  const { poses, depthIsRayLength, poseScale, agreement } = winner;
  const changes = [
    poses !== given.poses && `the pose convention ${poses}`,
    depthIsRayLength !== given.depthIsRayLength && `depth along the ${depthIsRayLength ? "ray" : "axis"}`,
    Math.max(poseScale, 1 / poseScale) >= SAME_SCALE &&
      `a depth scale of about ${rounded((reading?.depthUnitsPerMetre ?? 1) * poseScale)}`,
  ].filter(Boolean);
  return `It would agree at ${percent(agreement)} with ${changes.join(" and ") || "a slightly different depth scale"}.`;
}
