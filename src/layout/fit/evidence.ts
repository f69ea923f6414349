import { bisectRight, cumsum, mean, range, sort } from "d3-array";
import type { FrameStack } from "../../frames/frame-stack.ts";
import { type Box, boundsOf, boxSize } from "../../geometry/box.ts";
import { type Vec3, vec3 } from "../../geometry/transform.ts";
import type { Scope } from "../../gpu/scope.ts";
import type { ObjectView, Sighting } from "../../volume/find-sightings.ts";
import { packViews } from "../../volume/object-pixels.ts";
import { POINTS, packDraws, RIMS, SAMPLE_FLOATS, samplePixels, VIEWS } from "./kernels.ts";

/** What the frames say of one object, in the scene frame. */
export interface Evidence {
  /** An `array<Sample>`: its points, then its rims. Each kind's weights have a mean of 1. */
  samples: Float32Array;
  /** Some of the samples' positions, as packed triples. */
  points: Float32Array;
  /** `VIEWS` frames, a frame as often as it matters. */
  frames: number[];
  box: Box;
  /** The points' RMS distance from their mean. */
  radius: number;
  /** The mean of the cameras' positions. */
  eye: Vec3;
  /** The standard deviation of its points: the depth's, and a little for the poses. */
  noise: number;
  /** A point within this distance of a surface lies on it, for a search's purposes. */
  tolerance: number;
}

const TOLERANCE_RADII = 0.05;
const TOLERANCE_DEVIATIONS = 2.2;
/** The largest gaps between a depth and its two neighbours' mean are edges. A median would jump about on quantised depth. */
const SMOOTH_SHARE = 0.8;
/** From the mean of the rest to the standard deviation of one depth, for Gaussian noise. */
const DEVIATIONS_PER_ROUGHNESS = 1 / 0.5586 / Math.sqrt(1.5);
const POSE_NOISE_METRES = 0.002;
const BOX_MARGIN_SHARE = 0.05;
const MIN_SAMPLES = 32;
const KEPT_EVERY = 5;
const [EYE, WEIGHT, ROUGHNESS] = [4, 7, 11];

/** Undefined for an object with next to no depth. */
export async function gatherEvidence(
  scope: Scope,
  stack: FrameStack,
  sightings: readonly Sighting[],
  seed: number,
): Promise<(Evidence | undefined)[]> {
  const views = sightings.map((sighting) => drawViews(sighting.views));
  const draws = sightings.map(({ id, points }) => {
    const box = boundsOf(points);
    const margin = Array(3).fill(BOX_MARGIN_SHARE * vec3.length(boxSize(box)) + POSE_NOISE_METRES);
    return { id, low: vec3.subtract(box.min, margin), high: vec3.add(box.max, margin) };
  });
  const count = sightings.length * (POINTS + RIMS);
  const buffers = {
    draws: scope.upload(packDraws(draws)),
    rectangles: scope.upload(packViews(views.flat())),
    samples: scope.buffer(count * SAMPLE_FLOATS * 4),
  };
  scope.gpu.dispatch(samplePixels, { ...stack.buffers, ...buffers, sampling: { seed, count } }, count);
  const all = new Float32Array(await scope.gpu.read(buffers.samples));
  const floats = (POINTS + RIMS) * SAMPLE_FLOATS;
  return views.map((own, i) =>
    summarise(
      all.subarray(i * floats, (i + 1) * floats),
      own.map(({ frame }) => frame),
    ),
  );
}

/** By a rectangle's side, not its area, so that one close view does not drown out the far side. */
function drawViews(views: readonly ObjectView[]): ObjectView[] {
  const running = cumsum(views, ({ size }: ObjectView) => Math.sqrt(size[0] * size[1]));
  return range(VIEWS).map(
    (i) => views[bisectRight(running, ((i + 0.5) / VIEWS) * running[views.length - 1])],
  );
}

function summarise(samples: Float32Array, frames: number[]): Evidence | undefined {
  const found = (from: number, to: number): number[] =>
    range(from * SAMPLE_FLOATS, to * SAMPLE_FLOATS, SAMPLE_FLOATS).filter((at) => samples[at + WEIGHT] > 0);
  const [inside, rims] = [found(0, POINTS), found(POINTS, POINTS + RIMS)];
  if (inside.length < MIN_SAMPLES) return undefined;
  const tripleAt = (at: number): Vec3 => [samples[at], samples[at + 1], samples[at + 2]];
  const meanOf = (offset: number): Vec3 =>
    range(3).map((axis) => mean(inside, (at) => samples[at + offset + axis]) ?? 0);

  // Depth and poses are both worse from afar.
  for (const at of [...inside, ...rims])
    samples[at + WEIGHT] /= vec3.distance(tripleAt(at), tripleAt(at + EYE));
  for (const [kind, slots] of [
    [inside, POINTS],
    [rims, RIMS],
  ] as const) {
    const meanWeight = ((mean(kind, (at) => samples[at + WEIGHT]) ?? 0) * kind.length) / slots;
    for (const at of kind) samples[at + WEIGHT] /= meanWeight;
  }
  const centre = meanOf(0);
  const radius = Math.sqrt(mean(inside, (at) => vec3.distanceSq(tripleAt(at), centre)) ?? 0);
  const roughness = inside.map((at) => samples[at + ROUGHNESS]).filter((gap) => gap >= 0);
  const noise =
    POSE_NOISE_METRES +
    DEVIATIONS_PER_ROUGHNESS * (mean(sort(roughness).slice(0, roughness.length * SMOOTH_SHARE)) ?? 0);
  const points = Float32Array.from(
    [...inside, ...rims].filter((_, i) => i % KEPT_EVERY === 0).flatMap(tripleAt),
  );
  const tolerance = Math.max(TOLERANCE_RADII * radius, TOLERANCE_DEVIATIONS * noise);
  return {
    samples,
    points,
    frames,
    box: boundsOf(points),
    radius: Math.max(radius, tolerance),
    eye: meanOf(EYE),
    noise,
    tolerance,
  };
}
