import { median, range } from "d3-array";
import compareWgsl from "#shaders/appearance/compare-frames.wgsl?raw";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import type { FrameStack } from "../frames/frame-stack.ts";
import { Kernel } from "../gpu/kernel.ts";

/** The least and the greatest byte that say something. */
type Usable = readonly [number, number];

const POINTS = 3000;
const ROUNDS = 30;
/** A difference in logarithms well past this is a highlight or a misprojection. */
const TYPICAL_DIFFERENCE = 0.1;
/** As if this many points said that the frame is fine, which holds one that shares few with the rest. */
const PRIOR_POINTS = 2;

const measure = (
  entry: string,
  channels: number,
  usable: Usable,
): { kernel: Kernel; channels: number; usable: Usable } => ({
  kernel: new Kernel(`appearance/compare ${entry}`, [frameWgsl, compareWgsl], entry),
  channels,
  usable,
});
const MEASURES = {
  // Darker values are lost in noise, and brighter ones are clipped.
  color: measure("color", 3, [20, 245]),
  sharpness: measure("sharpness", 4, [1, 255]),
};

/** By channel and by frame: the logarithm of a measure against the median frame's, on points that frames share. */
export function compareFrames(
  stack: FrameStack,
  points: Float32Array,
  what: keyof typeof MEASURES,
  pixelMetres = 0,
): Promise<Float64Array[]> {
  const { gpu } = stack;
  const { kernel, channels, usable } = MEASURES[what];
  const frames = stack.cameras.length;
  const stride = Math.ceil(points.length / 3 / POINTS);
  const sample = points.filter((_, i) => Math.floor(i / 3) % stride === 0);
  const params = { points: sample.length / 3, pixelMetres };
  return gpu.scoped(async (scope) => {
    const seenAs = scope.buffer(frames * params.points * 4);
    gpu.dispatch(kernel, { ...stack.buffers, params, points: scope.upload(sample), seenAs }, [
      params.points,
      frames,
    ]);
    const bytes = new Uint8Array(await gpu.read(seenAs, frames * params.points * 4));
    return range(channels).map((channel) =>
      frameTerms(
        bytes.filter((_, i) => i % 4 === channel),
        frames,
        usable,
      ),
    );
  });
}

/** Fits log value = point's term + frame's term, robustly and by turns, with the median frame at 0. */
function frameTerms(values: Uint8Array, frames: number, [least, most]: Usable): Float64Array {
  const count = values.length / frames;
  const usable = range(values.length).filter((i) => values[i] >= least && values[i] <= most);
  const logs = usable.map((i) => Math.log(values[i]));
  const points = { of: usable.map((i) => i % count), terms: new Float64Array(count), prior: 0 };
  const byFrame = {
    of: usable.map((i) => Math.floor(i / count)),
    terms: new Float64Array(frames),
    prior: PRIOR_POINTS,
  };
  for (let round = 0; round < ROUNDS; round++) {
    for (const { of, terms, prior } of [points, byFrame]) {
      const [sums, weights] = [new Float64Array(terms.length), new Float64Array(terms.length).fill(prior)];
      for (let k = 0; k < logs.length; k++) {
        const residual = logs[k] - points.terms[points.of[k]] - byFrame.terms[byFrame.of[k]];
        const weight = round === 0 ? 1 : 1 / (1 + (residual / TYPICAL_DIFFERENCE) ** 2);
        sums[of[k]] += weight * (residual + terms[of[k]]);
        weights[of[k]] += weight;
      }
      terms.set(sums.map((sum, i) => sum / (weights[i] || 1)));
    }
  }
  const middle = median(byFrame.terms) ?? 0;
  return byFrame.terms.map((term) => term - middle);
}
