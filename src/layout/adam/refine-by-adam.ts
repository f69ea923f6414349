import { sum } from "d3-array";
import { Random } from "../../geometry/random.ts";
import { type Similarity, vec3 } from "../../geometry/transform.ts";
import { Scope } from "../../gpu/scope.ts";
import { SplatRasterizer } from "../../splat/rasterizer.ts";
import { AddedTerms } from "../added-terms.ts";
import { weightsOf } from "../loss-terms.ts";
import { aboutPoint, type LayoutOptions, type Placement } from "../placement.ts";
import { type Body, makeBody } from "./body.ts";
import { type Crop, objectCrops, sceneCrops } from "./choose-crops.ts";
import { type Moves, optimise, type Schedule } from "./optimise.ts";
import { prepareTargets } from "./prepare-targets.ts";
import { makeTerms } from "./terms.ts";

/** So many objects' crops, at their largest, fill one rendering. */
export const MAX_ADAM_OBJECTS = 150;
/** Next to none: the usual 0.3 would fatten every outline, and tilt the depth of small Gaussians. */
const DILATION = 0.01;

/**
 * Eq. 12-13: moves, turns and scales all objects together to fit the frames. An object keeps the pose
 * that it came with unless the new one is clearly better.
 */
export async function refineByAdam(options: LayoutOptions): Promise<Placement[]> {
  const { stack, room, objects, held = [], settings, signal, onIteration } = options;
  const { seed, layoutIterations: iterations } = settings;
  const weights = weightsOf(settings);
  const all = [...objects.map((object) => ({ ...object, id: object.sighting.id })), ...held];
  if (all.length > MAX_ADAM_OBJECTS)
    throw new RangeError(`Adam takes at most ${MAX_ADAM_OBJECTS} objects, and there are ${all.length}.`);
  const bodies: Body[] = [];
  const crops: Crop[][] = [];
  for (const [i, object] of all.entries()) {
    // A proxy is made on the CPU; this wait lets a request to cancel arrive between two.
    await stack.gpu.finish();
    signal?.throwIfAborted();
    const sighting = objects.at(i)?.sighting;
    const body = makeBody(object, sighting?.points, new Random(seed, object.id));
    if (!body) continue;
    crops.push(sighting ? objectCrops(stack.cameras, sighting, body, bodies.length) : []);
    bodies.push(body);
  }
  if (bodies.every(({ isHeld }) => isHeld))
    return objects.map(({ sceneFromObject }) => ({ sceneFromObject }));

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
        loss: sum(Object.values(terms)),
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
    const problem = { stack, room, bodies, distances, weights: makeTerms((name) => weights[name]) };
    const moves = await optimise(scope, rasterizer, problem, {
      sceneTargets,
      objectTargets,
      added: new AddedTerms(options),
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
