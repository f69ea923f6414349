import { median, pairs, range } from "d3-array";
import { spread } from "../../geometry/spread.ts";
import { type Mat4, mat4, vec3 } from "../../geometry/transform.ts";
import { pairOf, Tally } from "./agreement.ts";
import { MAJORITY, SOUND_AGREEMENT } from "./find-reading.ts";
import { hasRelief, type Thumbnail } from "./thumbnail.ts";

const MAX_WITNESSES = 100;
/** Wide enough for drift, which is refined and costs no frame. */
const TOLERANCE = 0.06;
const MIN_EVIDENCE = 100;
/** A stray frame sees past this share of the others' points, and this many times the typical frame's share. */
const [SEES_PAST, TIMES_TYPICAL] = [0.15, 5];
/** Or the others see past this share of its own, which is more than a passer-by covers. */
const SEEN_PAST = 0.7;
/** A leap is this many typical steps long. The path must return from it, unless it is as many times longer again. */
const LEAP = 4;
const MAX_ASTRAY_SHARE = 0.2;

/**
 * The frames whose poses are wrong, as positions in `indices`: those that the others contradict, and those that share
 * nothing with the others and leap off the path. `path` has every pose of the capture.
 */
export function findStrayFrames(
  thumbnails: readonly Thumbnail[],
  indices: readonly number[],
  path: readonly Mat4[],
): number[] {
  const poses = indices.map((index) => path[index]);
  const all = range(indices.length).filter((frame) => hasRelief(thumbnails[frame]));
  if (all.length < MAJORITY) return [];
  const judge = (frame: number, witnesses: readonly number[]): { own: Tally; theirs: Tally } => {
    const [own, theirs] = [new Tally(TOLERANCE), new Tally(TOLERANCE)];
    for (const other of witnesses.filter((witness) => witness !== frame)) {
      own.compare(pairOf(thumbnails, poses, frame, other));
      theirs.compare(pairOf(thumbnails, poses, other, frame));
    }
    return { own, theirs };
  };
  const misfit = ({ evidence, agreement }: Tally): number | undefined =>
    evidence >= MIN_EVIDENCE ? 1 - agreement : undefined;
  const witnesses = spread(all, MAX_WITNESSES);
  const judged = all.map((frame) => judge(frame, witnesses));
  const typical = median(judged, ({ theirs }) => misfit(theirs)) ?? 1;
  if (1 - typical < SOUND_AGREEMENT) return [];

  const offPath = framesOffPath(path);
  const limit = Math.min(Math.max(SEES_PAST, TIMES_TYPICAL * typical), SEEN_PAST);
  const isStray = (frame: number, { own, theirs }: (typeof judged)[number]): boolean =>
    (misfit(theirs) ?? 0) > limit ||
    (misfit(own) ?? 0) > SEEN_PAST ||
    (offPath.has(indices[frame]) && own.agreeing < MIN_EVIDENCE);
  const suspects = all.filter((frame, i) => offPath.has(indices[frame]) || isStray(frame, judged[i]));
  // A sound frame among stray ones is cleared once they no longer testify.
  const trusted = witnesses.filter((frame) => !suspects.includes(frame));
  return suspects.filter((frame) => isStray(frame, judge(frame, trusted)));
}

/** Short stretches that the path leaps to and back from, as it does while a tracker is lost. */
function framesOffPath(path: readonly Mat4[]): Set<number> {
  const apart = (a: number, b: number): number =>
    vec3.distance(mat4.getTranslation(path[a]), mat4.getTranslation(path[b]));
  const step = median(range(1, path.length), (i) => apart(i - 1, i)) ?? 0;
  const cuts = range(1, path.length).filter((i) => apart(i - 1, i) > LEAP * step);
  const isOff = ([first, end]: [number, number]): boolean => {
    if (end - first > MAX_ASTRAY_SHARE * path.length) return false;
    if (first === 0) return apart(end - 1, end) > LEAP ** 2 * step;
    if (end === path.length) return apart(first - 1, first) > LEAP ** 2 * step;
    return apart(first - 1, end) < Math.min(apart(first - 1, first), apart(end - 1, end)) / 2;
  };
  return new Set(pairs([0, ...cuts, path.length]).filter(isOff).flatMap(([first, end]) => range(first, end)));
}
