import { mean, range, sum } from "d3-array";
import type { Similarity } from "../../geometry/transform.ts";
import type { Scope } from "../../gpu/scope.ts";
import type { SplatRasterizer } from "../../splat/rasterizer.ts";
import type { AddedTerms } from "../added-terms.ts";
import { addedPulls } from "./added-pulls.ts";
import { type Assessment, firstRate, isBetter } from "./judge-fit.ts";
import { adam, packStates, STATE_FLOATS, TWIST_BYTES } from "./kernels.ts";
import { Objective, type Problem, VIEWS_PER_STEP } from "./objective.ts";
import type { Target } from "./prepare-targets.ts";
import { makeTerms } from "./terms.ts";

/** A pose for each body, about its centre; undefined where the body stays as it came. */
export type Moves = (Similarity | undefined)[];

export interface Schedule {
  sceneTargets: Target[];
  /** A body that is held has none. */
  objectTargets: Target[][];
  added: AddedTerms;
  iterations: number;
  signal?: AbortSignal;
  /** `terms` are weighted, and taken at those poses, on one step's views. */
  onStep?: (iteration: number, terms: Record<string, number>, moves: Moves) => void;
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
  const { sceneTargets, objectTargets, added, iterations, signal, onStep } = schedule;
  const objective = new Objective(scope, problem);
  const upload = (poses: Similarity[]): GPUBuffer =>
    scope.upload(packStates(poses.map((pose) => ({ pose }))));
  const targetsOf = (iteration: number): Target[] => [
    ...objectTargets.flatMap((own) => takeTurn(own, iteration, VIEWS_PER_STEP)),
    ...takeTurn(sceneTargets, iteration, 1),
  ];
  const posesOf = (moves: Moves): Similarity[] => bodies.map(({ start }, k) => moves[k] ?? start);
  const readMoves = async (states: GPUBuffer): Promise<Moves> => {
    const floats = new Float32Array(await gpu.read(states));
    return bodies.map(({ isHeld }, k) => (isHeld ? undefined : unpackPose(floats, k)));
  };

  /** Each object's terms as a mean over all of its views, which makes two poses comparable. */
  const assess = async (moves: Moves): Promise<Assessment[]> => {
    const states = upload(posesOf(moves));
    let means = bodies.map(() => makeTerms(() => 0));
    for (const first of range(0, Math.max(...objectTargets.map(({ length }) => length)), VIEWS_PER_STEP)) {
      signal?.throwIfAborted();
      const targets = objectTargets.flatMap((own) => own.slice(first, first + VIEWS_PER_STEP));
      await rasterizer.run((render) => objective.record(render, states, targets));
      const terms = await objective.readTerms();
      means = means.map((sum, k) =>
        makeTerms((name) => sum[name] + terms[k][name] / (objectTargets[k].length || 1)),
      );
    }
    const { losses } = addedPulls(added, bodies, posesOf(moves));
    return means.map((terms, k) => ({ ...terms, added: sum(Object.values(losses[k])) }));
  };

  /** Tells of the loss that was last recorded, which was at `moves`. */
  const report = async (iteration: number, moves: Moves, extra: Record<string, number>[]): Promise<void> => {
    const free = (await objective.readTerms())
      .map(
        (terms, k): Record<string, number> => ({
          ...makeTerms((name) => weights[name] * terms[name]),
          ...extra[k],
        }),
      )
      .filter((_, k) => !bodies[k].isHeld);
    const terms = Object.keys(free[0]).map((name) => [name, mean(free, (own) => own[name]) ?? 0]);
    onStep?.(iteration, Object.fromEntries(terms), moves);
  };
  /** The first and the last poses are no step's, so they need a pass of their own. */
  const reportStill = async (iteration: number, moves: Moves): Promise<void> => {
    if (!onStep) return;
    const [states, targets] = [upload(posesOf(moves)), targetsOf(iteration + 1)];
    await rasterizer.run((render) => objective.record(render, states, targets, iteration / iterations));
    await report(iteration, moves, addedPulls(added, bodies, posesOf(moves)).losses);
  };

  await reportStill(0, []);
  // An object that misses its mask has no gradient, so it may start on its measured points instead.
  const given = await assess([]);
  const shifted = await assess(bodies.map(({ shiftedStart }) => shiftedStart));
  const shifts = bodies.map((_, k) => isBetter(shifted[k], given[k]));
  let moves: Moves = bodies.map((body, k) => (shifts[k] ? body.shiftedStart : undefined));
  let states = upload(posesOf(moves));
  let nextStates = scope.buffer(states.size);
  const buffers = {
    firstRates: scope.upload(Float32Array.from(shifts, (yes, k) => firstRate((yes ? shifted : given)[k]))),
    pulls: scope.buffer(bodies.length * TWIST_BYTES),
  };

  for (let iteration = 1; iteration <= iterations; iteration++) {
    signal?.throwIfAborted();
    const targets = targetsOf(iteration);
    const params = { objectCount: bodies.length, iteration, progress: iteration / iterations };
    const pulls = added.names.length > 0 ? addedPulls(added, bodies, posesOf(moves)) : undefined;
    if (pulls) gpu.write(buffers.pulls, pulls.gradients);
    await rasterizer.run((render) => {
      objective.record(render, states, targets, params.progress);
      gpu.dispatch(adam, { ...objective.buffers, ...buffers, params, states, nextStates }, bodies.length);
    });
    [states, nextStates] = [nextStates, states];
    if (onStep && iteration > 1) await report(iteration - 1, moves, pulls?.losses ?? []);
    if (onStep || pulls || iteration === iterations) moves = await readMoves(states);
  }
  const ends = await assess(moves);
  const kept = moves.map((move, k) => (isBetter(ends[k], given[k]) ? move : undefined));
  await reportStill(iterations, kept);
  return kept;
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
