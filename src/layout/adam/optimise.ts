import { mean, range } from "d3-array";
import type { Similarity } from "../../geometry/transform.ts";
import type { Scope } from "../../gpu/scope.ts";
import type { SplatRasterizer } from "../../splat/rasterizer.ts";
import { firstRate, isBetter } from "./judge-fit.ts";
import { adam, packStates, STATE_FLOATS } from "./kernels.ts";
import { Objective, type Problem, VIEWS_PER_STEP } from "./objective.ts";
import type { Target } from "./prepare-targets.ts";
import { makeTerms, type Terms } from "./terms.ts";

/** A pose for each body, about its centre; undefined where the body stays as it came. */
export type Moves = (Similarity | undefined)[];

export interface Schedule {
  sceneTargets: Target[];
  objectTargets: Target[][];
  iterations: number;
  signal?: AbortSignal;
  onStep?: (iteration: number, terms: Terms, moves: Moves) => void;
}

/** Runs Adam, a few views a step, and keeps each move that all of the object's views find better. */
export async function optimise(
  scope: Scope,
  rasterizer: SplatRasterizer,
  problem: Problem,
  schedule: Schedule,
): Promise<Moves> {
  const { gpu } = scope;
  const { bodies, weights } = problem;
  const { sceneTargets, objectTargets, iterations, signal, onStep } = schedule;
  const objective = new Objective(scope, problem);
  const upload = (poses: Similarity[]): GPUBuffer =>
    scope.upload(packStates(poses.map((pose) => ({ pose }))));

  /** Each object's terms as a mean over all of its views, which makes two poses comparable. */
  const assess = async (states: GPUBuffer): Promise<Terms[]> => {
    let means = bodies.map(() => makeTerms(() => 0));
    for (const first of range(0, Math.max(...objectTargets.map(({ length }) => length)), VIEWS_PER_STEP)) {
      signal?.throwIfAborted();
      const targets = objectTargets.flatMap((own) => own.slice(first, first + VIEWS_PER_STEP));
      await rasterizer.run((render) => objective.record(render, states, targets));
      const terms = await objective.readTerms();
      means = means.map((sum, k) =>
        makeTerms((name) => sum[name] + terms[k][name] / objectTargets[k].length),
      );
    }
    return means;
  };

  // An object that misses its mask has no gradient, so it may start on its measured points instead.
  const given = await assess(upload(bodies.map(({ start }) => start)));
  const shifted = await assess(upload(bodies.map(({ shiftedStart }) => shiftedStart)));
  const shifts = bodies.map((_, k) => isBetter(shifted[k], given[k]));
  let states = upload(bodies.map((body, k) => (shifts[k] ? body.shiftedStart : body.start)));
  let nextStates = scope.buffer(states.size);
  const firstRates = scope.upload(
    Float32Array.from(shifts, (yes, k) => firstRate((yes ? shifted : given)[k])),
  );

  let moves: Moves = [];
  for (let iteration = 1; iteration <= iterations; iteration++) {
    signal?.throwIfAborted();
    const targets = objectTargets.flatMap((own) => takeTurn(own, iteration, VIEWS_PER_STEP));
    targets.push(...takeTurn(sceneTargets, iteration, 1));
    const params = { objectCount: bodies.length, iteration, progress: iteration / iterations };
    await rasterizer.run((render) => {
      objective.record(render, states, targets, params.progress);
      gpu.dispatch(adam, { ...objective.buffers, params, firstRates, states, nextStates }, bodies.length);
    });
    [states, nextStates] = [nextStates, states];
    if (!onStep && iteration < iterations) continue;

    const byObject = await objective.readTerms();
    const terms = makeTerms((name) => weights[name] * (mean(byObject, (own) => own[name]) ?? 0));
    const floats = new Float32Array(await gpu.read(states));
    const ends = iteration === iterations ? await assess(states) : undefined;
    moves = bodies.map((_, k) => (!ends || isBetter(ends[k], given[k]) ? unpackPose(floats, k) : undefined));
    onStep?.(iteration, terms, moves);
  }
  return moves;
}

/** The next `count` targets, going round the list, weighted to give their mean. */
function takeTurn(targets: readonly Target[], iteration: number, count: number): Target[] {
  return range(Math.min(count, targets.length)).map((i, _, { length }) => {
    const target = targets[((iteration - 1) * count + i) % targets.length];
    return { ...target, weight: target.weight / length };
  });
}

function unpackPose(states: Float32Array, body: number): Similarity {
  const pose = [...states.subarray(body * STATE_FLOATS, (body + 1) * STATE_FLOATS)];
  return { rotation: pose.slice(0, 4), translation: pose.slice(4, 7), scale: pose[7] };
}
