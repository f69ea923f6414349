import { cumsum, range, sum } from "d3-array";
import noiseWgsl from "#shaders/flow/noise.wgsl?raw";
import hashWgsl from "#shaders/gpu/hash.wgsl?raw";
import indexWgsl from "#shaders/gpu/index.wgsl?raw";
import type { Random } from "../geometry/random.ts";
import { Kernel } from "../gpu/kernel.ts";
import type { Scope } from "../gpu/scope.ts";
import { fuseAndStep } from "./fuse.ts";
import type { StepRecord } from "./fusion-record.ts";
import { type FusionRule, RULE_DEFINITIONS } from "./fusion-rules.ts";
import type { FlowStage, State } from "./pack.ts";
import type { Source } from "./subject.ts";

export interface SamplerSettings {
  fusion: FusionRule;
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
  /** Each source's, one after another. */
  velocities: State;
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
  const state: State = {};
  const velocities: State = {};
  for (const [name, { rows, channels }] of tensors) {
    const count = rows * channels;
    // onnxruntime reads an input four floats at a time, so a last group must not be cut short.
    state[name] = scope.buffer(Math.ceil(count / 4) * 16);
    velocities[name] = scope.buffer(count * 4 * sources.length);
    gpu.dispatch(
      noise,
      { state: state[name], params: { count, scale: noiseScale, seed: random.integer(0, 2 ** 31) } },
      count,
    );
  }

  const time = (step: number): number => step / (steps + (stage.timeShift - 1) * (steps - step));
  const { combination } = RULE_DEFINITIONS[options.fusion];
  const schedule = range(steps).map((step) => sourcesAt(step, options));
  const work = cumsum(schedule, ({ length }) => length);
  const fusedNumbers = sum(tensors, ([, { rows, channels, cells }]) => (cells ? rows * channels : 0));
  const counts = scope.buffer(sources.length * 4);
  for (const [step, active] of schedule.entries()) {
    const t = time(step);
    const passes = await stage.velocities(state, t, active, velocities);
    const observed = await stage.observed(sources[0], state, t, velocities);
    gpu.clear(counts);
    for (const [name, layout] of tensors) {
      const buffers = { state: state[name], velocities: velocities[name], observed, kept: counts };
      fuseAndStep(gpu, { ...buffers, layout, views: active.length, combination, dt: time(step + 1) - t });
    }
    const counted =
      active.length > 1 ? new Uint32Array(await gpu.read(counts, active.length * 4)) : [fusedNumbers];
    const kept = Array.from(counted, (count) => count / fusedNumbers || 0);
    const fraction = work[step] / work[steps - 1];
    await options.onStep?.({ step, fraction, t, sources: [...active], passes, kept, velocities, state });
  }
  return stage.decode(state);
}

function sourcesAt(
  step: number,
  { fusion, firstFusedStep, fusedSteps, sources, random }: SamplerOptions,
): readonly Source[] {
  const { views } = RULE_DEFINITIONS[fusion];
  if (views === "one at random") return [random.pick(sources)];
  return views === "all" || (views === "early" && step >= firstFusedStep && step < fusedSteps)
    ? sources
    : [sources[0]];
}
