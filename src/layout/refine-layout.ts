import type { FrameStack } from "../frames/frame-stack.ts";
import { Random } from "../geometry/random.ts";
import { type Similarity, vec3 } from "../geometry/transform.ts";
import { Scope } from "../gpu/scope.ts";
import { SplatRasterizer } from "../splat/rasterizer.ts";
import type { Room } from "../structure/room.ts";
import { findSightings } from "../volume/find-sightings.ts";
import { type Body, makeBody } from "./body.ts";
import { type Crop, objectCrops, sceneCrops } from "./choose-crops.ts";
import { type Moves, optimise, type Schedule } from "./optimise.ts";
import { aboutPoint, type LayoutObject } from "./placement.ts";
import { prepareTargets } from "./prepare-targets.ts";
import { PAPER_WEIGHTS, type Terms, totalOf } from "./terms.ts";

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

/** So many objects' crops, at their largest, fill one rendering. */
export const MAX_LAYOUT_OBJECTS = 150;
/** Next to none: the usual 0.3 would fatten every outline, and tilt the depth of small Gaussians. */
const DILATION = 0.01;

/**
 * Eq. 12-13: moves, turns and scales all objects together to fit the frames. An object keeps the pose
 * that it came with unless the new one is clearly better, and also if no frame measured it.
 */
export async function refineLayout(options: LayoutOptions): Promise<Similarity[]> {
  const { stack, room, objects, iterations, seed, weights, signal, onIteration } = options;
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
    // A proxy is made on the CPU; this wait lets a request to cancel arrive between two.
    await stack.gpu.finish();
    signal?.throwIfAborted();
    const sighting = sightings.find(({ id, points }) => id === object.id && points.length > 0);
    const body = sighting && makeBody(object, sighting.points, new Random(seed, object.id));
    if (body) crops.push(objectCrops(stack.cameras, sighting, body, bodies.push(body) - 1));
  }
  if (bodies.length === 0) return starts;

  const posesAfter = (moves: Moves): Similarity[] =>
    objects.map(({ id, sceneFromObject }) => {
      const k = bodies.findIndex((body) => body.id === id);
      return moves[k] ? aboutPoint(moves[k], vec3.negate(bodies[k].centre)) : sceneFromObject;
    });
  const onStep: Schedule["onStep"] =
    onIteration &&
    ((iteration, terms, moves) =>
      onIteration({ iteration, loss: totalOf(terms), terms, poses: posesAfter(moves) }));

  const scope = new Scope(stack.gpu);
  const rasterizer = new SplatRasterizer(stack.gpu, { dilation: DILATION });
  try {
    const { groups, distances } = await prepareTargets(scope, stack, bodies, [
      sceneCrops(stack.cameras, crops.flat()),
      ...crops,
    ]);
    const [sceneTargets, ...objectTargets] = groups;
    const problem = { stack, room, bodies, distances, weights: { ...PAPER_WEIGHTS, ...weights } };
    return posesAfter(
      await optimise(scope, rasterizer, problem, { sceneTargets, objectTargets, iterations, signal, onStep }),
    );
  } finally {
    rasterizer.dispose();
    scope.dispose();
  }
}
