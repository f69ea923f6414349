import { greatest } from "d3-array";
import type { RatedKeyframe } from "../mapping/mapper.ts";
import type { Choice, Situation } from "./choose-view.ts";
import { STEP_METRES, STEP_RADIANS, stanceOf, turnBetween } from "./motion.ts";
import { Wavefront } from "./wavefront.ts";

/** The share of the keyframes that must reach the PSNR. */
const GOOD_SHARE = 0.9;
const FRAMES_OF_PATIENCE = 40;
/** A keyframe this few frames away shows nothing new. */
const MIN_FRAMES = 8;

/** The third phase: a keyframe that is drawn badly and is not far off, or nothing once enough reach `psnr`. */
export function chooseRevisit(
  { space, stance }: Situation,
  keyframes: readonly RatedKeyframe[],
  psnr: number,
  revisited: Set<RatedKeyframe>,
): Choice | undefined {
  const poor = keyframes.filter(({ error }) => error > 10 ** (-psnr / 10));
  if (poor.length < (1 - GOOD_SHARE) * keyframes.length) return undefined;
  const wavefront = new Wavefront(space, stance.position);
  const options = poor.flatMap((keyframe) => {
    const seenFrom = stanceOf(keyframe.camera.worldFromCamera);
    const cell = space.field.cellAt(seenFrom.position);
    if (revisited.has(keyframe) || keyframe.replays === 0 || !wavefront.reaches(cell)) return [];
    const goal = { ...seenFrom, position: space.positionOf(cell), gain: keyframe.error };
    const frames = Math.max(wavefront.metresTo(cell) / STEP_METRES, turnBetween(stance, goal) / STEP_RADIANS);
    return frames < MIN_FRAMES
      ? []
      : [{ keyframe, cell, goal, utility: goal.gain / (frames + FRAMES_OF_PATIENCE) }];
  });
  const best = greatest(options, ({ utility }) => utility);
  if (!best) return undefined;
  // Its neighbours in time show the same things.
  const index = keyframes.indexOf(best.keyframe);
  for (const keyframe of keyframes.slice(Math.max(0, index - 2), index + 3)) revisited.add(keyframe);
  const candidates = options.map(({ goal }) => goal);
  return { goal: best.goal, guide: wavefront.routeTo(best.cell), candidates, targets: [] };
}
