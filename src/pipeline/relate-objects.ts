import type { Subject } from "../flow/subject.ts";
import { findSupport } from "../structure/find-support.ts";
import { findLikenesses } from "../surface/find-likenesses.ts";
import type { Run } from "./run.ts";
import type { Surveyed } from "./survey-capture.ts";

/** Adds to each subject what the rest of the scene says of it: what it stands on, and where else its shape is seen. */
export async function relateObjects(
  run: Run,
  { survey, structure, measurements }: Surveyed,
  subjects: Subject[],
): Promise<Subject[]> {
  const likenesses = run.options.settings.likenesses
    ? await findLikenesses(subjects, measurements(), () => run.checkpoint(1))
    : [];
  return subjects.map((subject, i) => {
    const support = findSupport(subject, survey.points, structure.tops);
    return {
      ...subject,
      planes: [...subject.planes, ...(support ? [support] : [])],
      likenesses: likenesses[i] ?? [],
    };
  });
}
