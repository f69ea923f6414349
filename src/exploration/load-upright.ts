import type { Capture } from "../capture/capture.ts";
import { checkCapture } from "../capture/check/check-capture.ts";
import { isChecked } from "../capture/check/summary.ts";
import { loadFrames } from "../capture/load-frames.ts";
import type { FrameStack } from "../frames/frame-stack.ts";
import { type Mat4, mat4, vec3 } from "../geometry/transform.ts";
import type { Scope } from "../gpu/scope.ts";
import { prepareFrames } from "../pipeline/prepare-frames.ts";
import { analyseStructure } from "../structure/analyse-structure.ts";

/** A capture's frames as Reconstruct checks, mends and stands them, without looking for objects. */
export async function loadUpright(
  scope: Scope,
  given: Capture,
  seed: number,
  signal?: AbortSignal,
): Promise<{ stack: FrameStack; sceneFromCapture: Mat4; notes: string[] }> {
  const capture = isChecked(given) ? given : await checkCapture(given, { signal });
  const { stack, notes } = await loadFrames(scope, capture, { signal });
  const prepared = await prepareFrames(stack, capture.summary, { refinePoses: true }, signal);
  const { up = capture.up } = capture.summary.options;
  const structure = await analyseStructure(stack, {
    findObjects: false,
    up: up && vec3.normalize(up),
    seed,
    signal,
  });
  return {
    stack,
    sceneFromCapture: mat4.multiply(structure.sceneFromCapture, prepared.localFromCapture),
    notes: [...capture.notes, ...notes, ...prepared.notes],
  };
}
