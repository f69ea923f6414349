import { sort } from "d3-array";
import type { Likeness, Subject } from "../flow/subject.ts";
import { spread } from "../geometry/spread.ts";
import { mat4 } from "../geometry/transform.ts";
import { findMirrors } from "./find-mirrors.ts";
import { findTwin, sizeGap } from "./find-twin.ts";
import { Matcher } from "./matcher.ts";
import { type Measurements, measureReliability } from "./measurements.ts";

/** An object is tried against this many others, the nearest in size, so that the work grows with their number. */
const [MAX_TWINS, MAX_SIZE_GAP] = [3, 0.3];
const [MAX_LIKENESSES, MAX_VIEWS] = [5, 16];
/** An object only a few tolerances across agrees with anything. */
const MIN_TOLERANCES_ACROSS = 10;

/** For each subject, where else its shape was seen: in its mirror images, and in equal objects. */
export async function findLikenesses(
  subjects: readonly Subject[],
  measurements: Measurements,
  checkpoint?: () => Promise<void>,
): Promise<Likeness[][]> {
  const all: Matcher[] = [];
  for (const subject of subjects) {
    const { noise } = await measureReliability(subject.stack, measurements, subject);
    all.push(new Matcher(subject, measurements, noise));
  }
  const usable = all.filter(({ longest, tolerance }) => longest > MIN_TOLERANCES_ACROSS * tolerance);
  const found = new Map(all.map((matcher) => [matcher, [] as Likeness[]]));
  const tried = new Set<string>();
  for (const here of usable) {
    await checkpoint?.();
    for (const thereFromHere of await findMirrors(here))
      found.get(here)?.push({ ...here.subject, thereFromHere });
    const similar = usable.filter((there) => there !== here && sizeGap(here, there) < MAX_SIZE_GAP);
    for (const there of sort(similar, (other) => sizeGap(here, other)).slice(0, MAX_TWINS)) {
      if (tried.has(`${there.subject.id} ${here.subject.id}`)) continue;
      tried.add(`${here.subject.id} ${there.subject.id}`);
      const thereFromHere = await findTwin(here, there);
      if (!thereFromHere) continue;
      found.get(here)?.push({ ...there.subject, thereFromHere });
      found.get(there)?.push({ ...here.subject, thereFromHere: mat4.inverse(thereFromHere) });
    }
  }
  return [...found.values()].map((likenesses) =>
    likenesses
      .slice(0, MAX_LIKENESSES)
      .map((likeness) => ({ ...likeness, views: spread(likeness.views, MAX_VIEWS) })),
  );
}
