import type { CheckedCapture } from "../capture/check/summary.ts";
import type { FrameStack } from "../frames/frame-stack.ts";
import { mat4, vec3 } from "../geometry/transform.ts";
import { analyseStructure, type Structure } from "../structure/analyse-structure.ts";
import { prepareFrames } from "./prepare-frames.ts";

export interface UprightOptions {
  refinePoses: boolean;
  /** Whether to find the objects, or to repair their masks. */
  objects: boolean;
  signal?: AbortSignal;
}

/** Mends a capture's frames and moves them into the scene frame. The same capture always gives the same room and ids. */
export async function standUpright(
  stack: FrameStack,
  { summary, up: gravity, hasMasks, masksAreFinal, instanceNames, truth }: CheckedCapture,
  { refinePoses, objects, signal }: UprightOptions,
): Promise<Structure> {
  const { localFromCapture, notes } = await prepareFrames(stack, summary, { refinePoses }, signal);
  const { up = gravity } = summary.options;
  const structure = await analyseStructure(stack, {
    findObjects: objects && !hasMasks,
    repairMasks: objects && hasMasks && !masksAreFinal ? instanceNames : undefined,
    idsAreTrue: Boolean(truth),
    up: up && vec3.normalize(up),
    seed: 0,
    signal,
  });
  return {
    ...structure,
    sceneFromCapture: mat4.multiply(structure.sceneFromCapture, localFromCapture),
    notes: [...notes, ...structure.notes],
  };
}
