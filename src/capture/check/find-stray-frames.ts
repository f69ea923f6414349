import { mean, median, range, sort } from "d3-array";
import { spread } from "../../geometry/spread.ts";
import { type Mat4, mat4, vec3 } from "../../geometry/transform.ts";
import { pairOf, Tally } from "./agreement.ts";
import { MAJORITY, SOUND_AGREEMENT } from "./find-reading.ts";
import { hasRelief, type Thumbnail } from "./thumbnail.ts";

const [MAX_WITNESSES, TRUSTED_SHARE] = [100, 0.75];
/** Wide enough for drift, which is refined and costs no frame. */
const TOLERANCE = 0.06;
const [MIN_EVIDENCE, MIN_SHARED] = [60, 20];
/** A stray frame sees past this share of the others' points, and this many times the typical frame's share. */
const [SEES_PAST, TIMES_TYPICAL] = [0.33, 5];
/** Or this share is contradicted either way, which is more than a passer-by covers. */
const MOSTLY = 0.7;
/** A leap is this many typical steps long. The path must return from it, unless it is as many times longer again. */
const LEAP = 4;
const [MAX_ASTRAY_SHARE, MAX_LEAPS] = [0.2, 10];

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
  // Stray frames make sound ones look bad, so only the better ones testify.
  const candidates = spread(all, MAX_WITNESSES);
  const witnesses = sort(candidates, (frame) => {
    const { own, theirs } = judge(frame, candidates);
    return (misfit(own) ?? 1) + (misfit(theirs) ?? 1);
  }).slice(0, Math.ceil(TRUSTED_SHARE * candidates.length));
  const judged = all.map((frame) => judge(frame, witnesses));
  const typical = median(judged, ({ own, theirs }) => mean([own, theirs], misfit)) ?? 1;
  if (1 - typical < SOUND_AGREEMENT) return [];

  const offPath = framesOffPath(path);
  const limit = Math.max(SEES_PAST, TIMES_TYPICAL * typical);
  return all.filter((frame, i) => {
    const [own = 0, theirs = 0] = [judged[i].own, judged[i].theirs].map(misfit);
    return (
      theirs > (own > limit ? limit / 2 : limit) ||
      Math.max(own, theirs) > MOSTLY ||
      (offPath.has(indices[frame]) && judged[i].own.agreeing < MIN_SHARED)
    );
  });
}

/** Short stretches that the path leaps to and back from, as it does while a tracker is lost. */
function framesOffPath(path: readonly Mat4[]): Set<number> {
  const apart = (a: number, b: number): number =>
    vec3.distance(mat4.getTranslation(path[a]), mat4.getTranslation(path[b]));
  const step = median(range(1, path.length), (i) => apart(i - 1, i)) ?? 0;
  const cuts = [0, ...range(1, path.length).filter((i) => apart(i - 1, i) > LEAP * step), path.length];
  const isOff = (first: number, end: number): boolean => {
    if (end - first > MAX_ASTRAY_SHARE * path.length) return false;
    if (first === 0) return apart(end - 1, end) > LEAP ** 2 * step;
    if (end === path.length) return apart(first - 1, first) > LEAP ** 2 * step;
    return LEAP * apart(first - 1, end) < Math.min(apart(first - 1, first), apart(end - 1, end));
  };
  return new Set(
    cuts.flatMap((first, i) => {
      const end = cuts.slice(i + 1, i + MAX_LEAPS).find((cut) => isOff(first, cut));
      return range(first, end ?? first);
    }),
  );
}
