import type { Mat4 } from "../../geometry/transform.ts";
import type { Reading } from "../capture.ts";
import { POSE_CONVENTIONS, type PoseConvention } from "../capture-options.ts";
import { rereadPose } from "../formats/poses.ts";
import { bestOf, Comparison, type Trial } from "./comparison.ts";
import { asRayLengths, type Thumbnail } from "./thumbnail.ts";

export interface Candidate extends Trial, Pick<Reading, "poses" | "depthIsRayLength"> {}

export interface Verdict {
  given: Candidate;
  /** Another reading, if it is clearly better than all the rest. */
  winner?: Candidate;
  /** Readings that are clearly better than the given one, but not than each other. */
  rivals: Candidate[];
}

/** On real captures the right reading agrees 76 to 99% of the time, and a wrong convention under 30%. */
export const SOUND_AGREEMENT = 0.6;
/** How many times another's score a reading needs, to beat the given one and to beat a rival. */
const [OVER_GIVEN, OVER_RIVAL] = [1.3, 1.2];

/** With fewer frames, one loose pose can pass for an error of scale, up to this ratio. */
export const MAJORITY = 5;
const LOOSE_SCALE = 1.22;

/** Tries every pose convention, at every scale, with depth along the axis and along the ray. */
export function findReading(
  thumbnails: readonly Thumbnail[],
  worldFromCameras: readonly Mat4[],
  { poses, depthIsRayLength }: Pick<Reading, "poses" | "depthIsRayLength">,
): Verdict {
  const given = { ...new Comparison(thumbnails, worldFromCameras).at(1), poses, depthIsRayLength };
  if (given.score * OVER_GIVEN >= 1) return { given, rivals: [] };
  const otherDepths = thumbnails.map((thumbnail) => asRayLengths(thumbnail, depthIsRayLength ? -1 : 1));
  const tried = (as: PoseConvention, isRayLength: boolean): Candidate => ({
    ...new Comparison(
      isRayLength === depthIsRayLength ? thumbnails : otherDepths,
      worldFromCameras.map((pose) => rereadPose(pose, poses, as)),
    ).atAnyScale(),
    poses: as,
    depthIsRayLength: isRayLength,
  });
  const better = POSE_CONVENTIONS.map((as) => {
    const [same, other] = [tried(as, depthIsRayLength), tried(as, !depthIsRayLength)];
    return other.score > OVER_RIVAL * same.score ? other : same;
  }).filter(
    (candidate) => beats(candidate, given) && (thumbnails.length >= MAJORITY || differs(candidate, given)),
  );
  if (better.length === 0) return { given, rivals: [] };
  const { score } = bestOf(better);
  const rivals = better.filter((candidate) => candidate.score * OVER_RIVAL > score);
  const winner = rivals.length === 1 ? rivals[0] : rivals.find((candidate) => candidate.poses === poses);
  return winner ? { given, winner, rivals: [] } : { given, rivals };
}

function differs({ poses, depthIsRayLength, poseScale }: Candidate, given: Candidate): boolean {
  return (
    poses !== given.poses ||
    depthIsRayLength !== given.depthIsRayLength ||
    Math.max(poseScale, 1 / poseScale) > LOOSE_SCALE
  );
}

export function beats(trial: Trial, given: Trial): boolean {
  return (
    trial.overlaps &&
    trial.agreement >= SOUND_AGREEMENT &&
    trial.score > OVER_GIVEN * given.score &&
    // Overlap alone is no gain: any frames overlap once their cameras are brought close enough.
    1 - trial.agreement < (2 / 3) * (1 - given.agreement)
  );
}
