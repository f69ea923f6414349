import type { Likeness, Subject } from "../flow/subject.ts";
import { findSupport } from "../structure/find-support.ts";
import { findLikenesses } from "../surface/find-likenesses.ts";
import type { Memo } from "./memo.ts";
import { settingsFor } from "./object-settings.ts";
import type { Run } from "./run.ts";
import { measuredSubject } from "./subjects.ts";
import type { Surveyed } from "./survey-capture.ts";

/** Adds to each subject what the rest of the scene says of it: what it stands on, and where else its shape is seen. */
export async function relateObjects(
  run: Run,
  memo: Memo,
  surveyed: Surveyed,
  subjects: Subject[],
): Promise<Subject[]> {
  const { survey, structure } = surveyed;
  const wants = ({ id }: Subject): boolean => settingsFor(run.options.settings, id).likenesses;
  const likenesses = subjects.some(wants)
    ? await memo.get("likenesses", () => likenessesById(run, surveyed))
    : undefined;
  return subjects.map((subject) => {
    const support = findSupport(subject, survey.points, structure.tops);
    return {
      ...subject,
      planes: [...subject.planes, ...(support ? [support] : [])],
      likenesses: (wants(subject) && likenesses?.get(subject.id)) || [],
    };
  });
}

async function likenessesById(run: Run, surveyed: Surveyed): Promise<Map<number, Likeness[]>> {
  const all = surveyed.sightings.flatMap((sighting) => measuredSubject(surveyed, sighting) ?? []);
  const found = await findLikenesses(all, surveyed.measurements(), () => run.checkpoint(1));
  return new Map(all.map(({ id }, i) => [id, found[i]]));
}
