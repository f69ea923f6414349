import { cumsum, range } from "d3-array";
import noiseWgsl from "#shaders/flow/noise.wgsl?raw";
import hashWgsl from "#shaders/gpu/hash.wgsl?raw";
import indexWgsl from "#shaders/gpu/index.wgsl?raw";
import type { Random } from "../geometry/random.ts";
import { Kernel } from "../gpu/kernel.ts";
import type { Scope } from "../gpu/scope.ts";
import { advance, fuse, fuseKernel, KEPT_UNIT } from "./fuse.ts";
import type { StepRecord } from "./fusion-record.ts";
import { RULES } from "./fusion-rules.ts";
import type { Observed } from "./observed.ts";
import type { FlowStage, State } from "./pack.ts";
import type { Source } from "./subject.ts";

export interface SamplerSettings {
  /** A rule's name. */
  fusion: string;
  steps: number;
  /** The step at which helpers join. */
  firstFusedStep: number;
  /** T_mid in Eq. 5. */
  fusedSteps: number;
  /** The spread of the starting noise. Less than 1 favours the likeliest shapes. */
  noiseScale: number;
}

/** A step just taken. Its buffers are overwritten by the next. */
export interface SamplerStep extends StepRecord {
  step: number;
  /** Of the stage's work, in which a step counts once for each of its sources. */
  fraction: number;
  /** Its sources, as places among all of them. */
  views: readonly number[];
  observed: Observed;
  /** x at `t`. */
  before: State;
  /** Each source's, one after another. */
  velocities: State;
  /** For each number of the fused tensor's `velocities`, where there are several sources. */
  votes: GPUBuffer;
  fused: State;
  state: State;
}

export interface SamplerOptions extends SamplerSettings {
  /** The anchor, then the helpers. */
  sources: readonly Source[];
  random: Random;
  /** The sampler waits for it, and stops if it throws. */
  onStep?: (step: SamplerStep) => void | Promise<void>;
}

const noise = new Kernel("flow/noise", [indexWgsl, hashWgsl, noiseWgsl]);

/** Integrates a stage from noise to a result, fusing its sources as the rule says (Eq. 5). */
export async function sample<Result>(
  scope: Scope,
  stage: FlowStage<Result>,
  options: SamplerOptions,
): Promise<Result> {
  const { gpu } = scope;
  const { sources, steps, random, noiseScale } = options;
  const tensors = Object.entries(stage.tensors);
  const [state, before, velocities, fused]: State[] = [{}, {}, {}, {}];
  let fusedNumbers = 0;
  for (const [name, { rows, channels, cells }] of tensors) {
    const count = rows * channels;
    // onnxruntime reads an input four floats at a time, so a last group must not be cut short.
    for (const tensor of [state, before, fused]) tensor[name] = scope.buffer(Math.ceil(count / 4) * 16);
    velocities[name] = scope.buffer(count * 4 * sources.length);
    if (cells) fusedNumbers = count;
    gpu.dispatch(
      noise,
      { state: state[name], params: { count, scale: noiseScale, seed: random.integer(0, 2 ** 31) } },
      count,
    );
  }

  const time = (step: number): number => step / (steps + (stage.timeShift - 1) * (steps - step));
  const kernel = await fuseKernel(gpu, options.fusion);
  const schedule = range(steps).map((step) => viewsAt(step, options));
  const work = cumsum(schedule, ({ length }) => length);
  const [votes, counts] = [scope.buffer(fusedNumbers * 4 * sources.length), scope.buffer(sources.length * 4)];
  for (const [step, views] of schedule.entries()) {
    const t = time(step);
    const active = views.map((view) => sources[view]);
    const passes = await stage.velocities(state, t, active, velocities);
    const observed = await stage.observed(sources, state, t, velocities);
    let kept = views.map(() => 1);
    for (const [name, layout] of tensors) {
      const { rows, channels, cells } = layout;
      if (cells && rows > 0 && views.length > 1) {
        gpu.clear(counts);
        const buffers = { velocities: velocities[name], fused: fused[name], votes, kept: counts };
        fuse(gpu, kernel, { ...buffers, layout: { ...layout, cells }, views, t, observed });
        const sums = new Uint32Array(await gpu.read(counts, views.length * 4));
        kept = Array.from(sums, (sum) => sum / KEPT_UNIT / fusedNumbers);
      } else gpu.copy(velocities[name], fused[name], rows * channels * 4);
      gpu.copy(state[name], before[name]);
      advance(gpu, layout, state[name], fused[name], time(step + 1) - t);
    }
    const fraction = work[step] / work[steps - 1];
    const buffers = { observed, before, velocities, votes, fused, state };
    await options.onStep?.({ step, fraction, t, views, sources: active, passes, kept, ...buffers });
  }
  return stage.decode(state);
}

/** In rising order, so that the anchor is first wherever it takes part. */
function viewsAt(step: number, options: SamplerOptions): number[] {
  const { fusion, steps, firstFusedStep, fusedSteps, sources, random } = options;
  const inWindow = step >= firstFusedStep && step < fusedSteps;
  const named = RULES.get(fusion).schedule({ step, steps, views: sources.length, inWindow, random });
  const views = range(sources.length).filter((view) => named.includes(view));
  if (views.length > 0 && views.length === named.length) return views;
  throw new RangeError(
    `The fusion rule "${fusion}" schedules the views [${named}] for step ${step}. It must name one or more of 0 to ${sources.length - 1}, each once.`,
  );
}
