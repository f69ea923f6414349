import { Random } from "../../geometry/random.ts";
import { type Similarity, vec3 } from "../../geometry/transform.ts";
import { Scope } from "../../gpu/scope.ts";
import { SplatRasterizer } from "../../splat/rasterizer.ts";
import { aboutPoint, type LayoutOptions, type LayoutStep, type Placement } from "../placement.ts";
import { type Body, makeBody } from "./body.ts";
import { type Crop, objectCrops, sceneCrops } from "./choose-crops.ts";
import { type Moves, optimise, type Schedule } from "./optimise.ts";
import { prepareTargets } from "./prepare-targets.ts";
import { PAPER_WEIGHTS, type Terms, totalOf } from "./terms.ts";

export interface AdamStep extends LayoutStep {
  /** Of Eq. 13 before the step, on the step's views, weighted. Their sum is `loss`. */
  terms: Terms;
}

/** So many objects' crops, at their largest, fill one rendering. */
export const MAX_ADAM_OBJECTS = 150;
/** Next to none: the usual 0.3 would fatten every outline, and tilt the depth of small Gaussians. */
const DILATION = 0.01;

/**
 * Eq. 12-13: moves, turns and scales all objects together to fit the frames. An object keeps the pose
 * that it came with unless the new one is clearly better.
 */
export async function refineByAdam(
  options: LayoutOptions<AdamStep>,
  weights?: Partial<Terms>,
): Promise<Placement[]> {
  const { stack, room, objects, settings, signal, onIteration } = options;
  const { seed, layoutIterations: iterations } = settings;
  if (objects.length > MAX_ADAM_OBJECTS)
    throw new RangeError(`Adam takes at most ${MAX_ADAM_OBJECTS} objects, and there are ${objects.length}.`);
  const bodies: Body[] = [];
  const crops: Crop[][] = [];
  for (const object of objects) {
    // A proxy is made on the CPU; this wait lets a request to cancel arrive between two.
    await stack.gpu.finish();
    signal?.throwIfAborted();
    const body = makeBody(object, new Random(seed, object.sighting.id));
    if (body) crops.push(objectCrops(stack.cameras, object.sighting, body, bodies.push(body) - 1));
  }
  if (bodies.length === 0) return objects.map(({ sceneFromObject }) => ({ sceneFromObject }));

  const posesAfter = (moves: Moves): Similarity[] =>
    objects.map(({ sighting: { id }, sceneFromObject }) => {
      const k = bodies.findIndex((body) => body.id === id);
      return moves[k] ? aboutPoint(moves[k], vec3.negate(bodies[k].centre)) : sceneFromObject;
    });
  const onStep: Schedule["onStep"] =
    onIteration &&
    ((iteration, terms, moves) =>
      onIteration({
        iteration,
        fraction: iteration / iterations,
        loss: totalOf(terms),
        terms,
        poses: posesAfter(moves),
      }));

  const scope = new Scope(stack.gpu);
  const rasterizer = new SplatRasterizer(stack.gpu, { dilation: DILATION });
  try {
    const { groups, distances } = await prepareTargets(scope, stack, bodies, [
      sceneCrops(stack.cameras, crops.flat()),
      ...crops,
    ]);
    const [sceneTargets, ...objectTargets] = groups;
    const problem = { stack, room, bodies, distances, weights: { ...PAPER_WEIGHTS, ...weights } };
    const moves = await optimise(scope, rasterizer, problem, {
      sceneTargets,
      objectTargets,
      iterations,
      signal,
      onStep,
    });
    return posesAfter(moves).map((sceneFromObject) => ({ sceneFromObject }));
  } finally {
    rasterizer.dispose();
    scope.dispose();
  }
}
