import { median, range } from "d3-array";
import applyWgsl from "#shaders/appearance/apply-gains.wgsl?raw";
import compareWgsl from "#shaders/appearance/compare-exposure.wgsl?raw";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import type { FrameStack } from "../frames/frame-stack.ts";
import { Kernel } from "../gpu/kernel.ts";

const POINTS = 3000;
const ROUNDS = 30;
/** Values outside these are lost in noise or clipped, and say nothing of the exposure. */
const [DARKEST, BRIGHTEST] = [20, 245];
/** A difference in log brightness well past this is a highlight or a misprojection. */
const TYPICAL_DIFFERENCE = 0.1;
/** As if this many points said that the frame is fine, which holds one that shares few with the rest. */
const PRIOR_POINTS = 2;

const compare = new Kernel("appearance/compare-exposure", [frameWgsl, compareWgsl]);
const apply = new Kernel("appearance/apply-gains", [frameWgsl, applyWgsl]);

/** Scales each frame's red, green and blue so that all frames agree on the colours of `points`, which are spread over the scene. */
export function evenExposure(stack: FrameStack, points: Float32Array): Promise<void> {
  const { gpu } = stack;
  const frames = stack.cameras.length;
  const stride = Math.ceil(points.length / 3 / POINTS);
  const sample = points.filter((_, i) => Math.floor(i / 3) % stride === 0);
  const count = sample.length / 3;
  return gpu.scoped(async (scope) => {
    const seenAs = scope.buffer(frames * count * 4);
    gpu.dispatch(
      compare,
      { ...stack.buffers, params: { points: count }, points: scope.upload(sample), seenAs },
      [count, frames],
    );
    const bytes = new Uint8Array(await gpu.read(seenAs, frames * count * 4));
    const offsets = [0, 1, 2].map((channel) =>
      logExposures(
        bytes.filter((_, i) => i % 4 === channel),
        frames,
      ),
    );
    const gains = Float32Array.from(
      range(frames).flatMap((frame) => [...offsets.map((byFrame) => Math.exp(-byFrame[frame])), 1]),
    );
    const bindings = { ...stack.buffers, gains: scope.upload(gains) };
    const sharper = stack.photos.scale > 1 ? [stack.photos] : [];
    for (const { buffer, scale } of [{ buffer: stack.buffers.colors, scale: 1 }, ...sharper]) {
      const extent = [...stack.maxSize.map((side) => side * scale), frames];
      gpu.dispatch(apply, { ...bindings, colors: buffer, params: { scale } }, extent);
    }
  });
}

/** Fits log value = point's brightness + frame's exposure, robustly and by turns, with the median frame at 0. */
function logExposures(values: Uint8Array, frames: number): Float64Array {
  const count = values.length / frames;
  const usable = range(values.length).filter((i) => values[i] >= DARKEST && values[i] <= BRIGHTEST);
  const logs = usable.map((i) => Math.log(values[i]));
  const points = { of: usable.map((i) => i % count), terms: new Float64Array(count), prior: 0 };
  const exposures = {
    of: usable.map((i) => Math.floor(i / count)),
    terms: new Float64Array(frames),
    prior: PRIOR_POINTS,
  };
  for (let round = 0; round < ROUNDS; round++) {
    for (const { of, terms, prior } of [points, exposures]) {
      const [sums, weights] = [new Float64Array(terms.length), new Float64Array(terms.length).fill(prior)];
      for (let k = 0; k < logs.length; k++) {
        const residual = logs[k] - points.terms[points.of[k]] - exposures.terms[exposures.of[k]];
        const weight = round === 0 ? 1 : 1 / (1 + (residual / TYPICAL_DIFFERENCE) ** 2);
        sums[of[k]] += weight * (residual + terms[of[k]]);
        weights[of[k]] += weight;
      }
      terms.set(sums.map((sum, i) => sum / (weights[i] || 1)));
    }
  }
  const middle = median(exposures.terms) ?? 0;
  return exposures.terms.map((exposure) => exposure - middle);
}
