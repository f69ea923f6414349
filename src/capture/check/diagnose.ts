import { range } from "d3-array";
import type { Mat4 } from "../../geometry/transform.ts";
import { bestOf, Comparison } from "./comparison.ts";
import { beats, type Verdict } from "./find-reading.ts";
import { rounded } from "./summary.ts";
import { type Thumbnail, withFocalTimes } from "./thumbnail.ts";

const FOCAL_FACTORS = range(-12, 13).map((step) => 1.08 ** step);
const SHIFTS = [-2, -1, 1, 2];

/** Names the likely cause of frames that disagree under every reading. `indices` are their places in `path`. */
export function diagnose(
  thumbnails: readonly Thumbnail[],
  indices: readonly number[],
  path: readonly Mat4[],
  { given, rivals }: Verdict,
): string {
  if (rivals.length > 0)
    return `The poses fit ${rivals.map(({ poses }) => poses).join(" and ")} equally well. Set the pose convention.`;
  const posesAt = (shift: number): Mat4[] => indices.map((index) => path[index + shift] ?? path[index]);
  const best = bestOf([
    ...FOCAL_FACTORS.map((factor) => ({
      ...new Comparison(
        thumbnails.map((thumbnail) => withFocalTimes(thumbnail, factor)),
        posesAt(0),
      ).at(1),
      cause: `They agree with a focal length about ${rounded(factor)} times as long. Set the intrinsics.`,
    })),
    ...SHIFTS.map((shift) => ({
      ...new Comparison(thumbnails, posesAt(shift)).at(1),
      cause: `They agree when each image takes the pose ${Math.abs(shift)} ${shift < 0 ? "before" : "after"} its own, so a pose or an image is probably missing from a list.`,
    })),
  ]);
  return beats(best, given)
    ? best.cause
    : "No pose convention, depth scale or focal length does clearly better. The poses may be rough, or of another sensor, or the scene moved.";
}
