import { mean, range } from "d3-array";
import type { FrameStack } from "../frames/frame-stack.ts";
import { Random } from "../geometry/random.ts";
import { type Similarity, vec3 } from "../geometry/transform.ts";
import type { Scope } from "../gpu/scope.ts";
import { MAX_SPLATS, SplatRasterizer } from "../splat/rasterizer.ts";
import type { Room } from "../structure/room.ts";
import { findSightings } from "../volume/find-sightings.ts";
import { aboutPoint, type Body, type LayoutObject, makeBody } from "./body.ts";
import { type Crop, objectCrops, sceneCrops } from "./choose-crops.ts";
import { firstRate, isBetter } from "./judge-fit.ts";
import { adam, PROXY_SIZE, packStates, STATE_FLOATS } from "./kernels.ts";
import { Objective, VIEWS_PER_STEP } from "./objective.ts";
import { prepareTargets, type Target } from "./prepare-targets.ts";
import { makeTerms, PAPER_WEIGHTS, type Terms, totalOf } from "./terms.ts";

export interface LayoutStep {
  /** From 1. */
  iteration: number;
  /** Eq. 13 before the step, on the step's views, as a mean over the objects. It is the sum of `terms`. */
  loss: number;
  terms: Terms;
  /** After the step. Those of the last step are the result. */
  poses: Similarity[];
}

export interface LayoutOptions {
  /** In the upright scene frame; the ids of its pixels are the objects' masks. */
  stack: FrameStack;
  room: Room;
  objects: readonly LayoutObject[];
  iterations: number;
  seed: number;
  weights?: Partial<Terms>;
  signal?: AbortSignal;
  onIteration?: (step: LayoutStep) => void;
}

export const MAX_LAYOUT_OBJECTS = MAX_SPLATS / PROXY_SIZE / (VIEWS_PER_STEP + 1);
/** Next to none: the usual 0.3 would fatten every outline, and tilt the depth of small Gaussians. */
const DILATION = 0.01;

/**
 * Eq. 12-13: moves, turns and scales all objects together to fit the frames. An object keeps the pose
 * that it came with unless the new one is clearly better, and also if no frame measured it.
 */
export async function refineLayout(options: LayoutOptions): Promise<Similarity[]> {
  const { stack, objects, iterations, seed, signal } = options;
  if (objects.length > MAX_LAYOUT_OBJECTS)
    throw new RangeError(
      `Layout takes at most ${MAX_LAYOUT_OBJECTS} objects, and there are ${objects.length}.`,
    );
  if (new Set(objects.map(({ id }) => id)).size < objects.length)
    throw new RangeError("Two objects have the same id, so they would be fitted to the same mask.");
  const starts = objects.map((object) => object.sceneFromObject);
  if (iterations < 1) return starts;

  const sightings = await findSightings(stack);
  const bodies: Body[] = [];
  const crops: Crop[][] = [];
  for (const object of objects) {
    signal?.throwIfAborted();
    const sighting = sightings.find(({ id, views }) => id === object.id && views.length > 0);
    const body = sighting && makeBody(object, new Random(seed, object.id));
    if (body) crops.push(objectCrops(stack.cameras, sighting, body, bodies.push(body) - 1));
  }
  if (bodies.length === 0) return starts;

  const rasterizer = new SplatRasterizer(stack.gpu, { dilation: DILATION });
  return stack.gpu
    .scoped((scope) => optimise(scope, rasterizer, bodies, crops, options))
    .finally(() => rasterizer.dispose());
}

async function optimise(
  scope: Scope,
  rasterizer: SplatRasterizer,
  bodies: Body[],
  crops: Crop[][],
  { stack, room, objects, iterations, weights, signal, onIteration }: LayoutOptions,
): Promise<Similarity[]> {
  const { gpu } = scope;
  const { groups, distances } = await prepareTargets(scope, stack, bodies, [
    sceneCrops(stack.cameras, crops.flat()),
    ...crops,
  ]);
  const [sceneTargets, ...objectTargets] = groups;
  const objective = new Objective(scope, {
    stack,
    room,
    bodies,
    distances,
    weights: { ...PAPER_WEIGHTS, ...weights },
  });
  let states = scope.upload(packStates(bodies.map(({ start }) => ({ pose: start }))));
  let nextStates = scope.buffer(states.size);

  /** Each object's terms as a mean over all of its views, which makes two poses comparable. */
  const assess = async (): Promise<Terms[]> => {
    let totals = bodies.map(() => makeTerms(() => 0));
    for (const first of range(0, Math.max(...crops.map(({ length }) => length)), VIEWS_PER_STEP)) {
      signal?.throwIfAborted();
      const targets = objectTargets.flatMap((own) => own.slice(first, first + VIEWS_PER_STEP));
      await rasterizer.run((render) => objective.record(render, states, targets, false));
      const terms = await objective.readTerms();
      totals = totals.map((total, k) => makeTerms((name) => total[name] + terms[k][name] / crops[k].length));
    }
    return totals;
  };
  const readPoses = async (moved: (body: number) => boolean): Promise<Similarity[]> => {
    const floats = new Float32Array(await gpu.read(states));
    return objects.map(({ id, sceneFromObject }) => {
      const k = bodies.findIndex((body) => body.id === id);
      if (k < 0 || !moved(k)) return sceneFromObject;
      const pose = [...floats.subarray(k * STATE_FLOATS, (k + 1) * STATE_FLOATS)];
      const centred = { rotation: pose.slice(0, 4), translation: pose.slice(4, 7), scale: pose[7] };
      return aboutPoint(centred, vec3.negate(bodies[k].centre));
    });
  };

  const before = await assess();
  const firstRates = scope.upload(Float32Array.from(before, firstRate));
  let poses: Similarity[] = [];
  for (let iteration = 1; iteration <= iterations; iteration++) {
    signal?.throwIfAborted();
    const targets = [
      ...objectTargets.flatMap((own) => takeTurn(own, iteration, VIEWS_PER_STEP)),
      ...takeTurn(sceneTargets, iteration, 1),
    ];
    const params = { objectCount: bodies.length, iteration, progress: iteration / iterations };
    await rasterizer.run((render) => {
      objective.record(render, states, targets, true);
      gpu.dispatch(adam, { ...objective.buffers, params, firstRates, states, nextStates }, bodies.length);
    });
    [states, nextStates] = [nextStates, states];
    if (!onIteration && iteration < iterations) continue;

    const byObject = await objective.readTerms();
    const terms = makeTerms((name) => mean(byObject, (own) => own[name]) ?? 0);
    const after = iteration === iterations ? await assess() : undefined;
    poses = await readPoses((k) => !after || isBetter(after[k], before[k]));
    onIteration?.({ iteration, loss: totalOf(terms), terms, poses });
  }
  return poses;
}

/** The next `count` targets, going round the list, weighted to give their mean. */
function takeTurn(targets: readonly Target[], iteration: number, count: number): Target[] {
  return range(Math.min(count, targets.length)).map((i, _, { length }) => {
    const target = targets[((iteration - 1) * count + i) % targets.length];
    return { ...target, weight: target.weight / length };
  });
}
