import { type Subject, subjectOf } from "../flow/subject.ts";
import { Random } from "../geometry/random.ts";
import { SELECTORS } from "../selection/selectors.ts";
import { boundingPlanes } from "../structure/bounding-planes.ts";
import type { Run } from "./run.ts";
import type { ObjectViews } from "./scene.ts";
import type { Surveyed } from "./survey-capture.ts";

const MIN_MEASURED_PIXELS = 50;

export interface Selected {
  subject: Subject;
  views: ObjectViews;
}

/** Chooses the anchor and helpers of each object, or of those in `only`, and leaves out any that the frames barely show. */
export async function selectObjects(
  run: Run,
  surveyed: Surveyed,
  only?: readonly number[],
): Promise<Selected[]> {
  const { stack, survey } = surveyed;
  const { selection, helpers, seed } = run.options.settings;
  const sightings = surveyed.sightings.filter(({ id }) => only?.includes(id) ?? true);
  for (const id of only ?? Object.keys(run.names).map(Number)) {
    if (id !== 0 && !sightings.some((sighting) => sighting.id === id))
      run.leaveOut(id, "None of the frames used shows it.");
  }
  const selected: Selected[] = [];
  for (const [i, sighting] of sightings.entries()) {
    await run.checkpoint(i / sightings.length);
    const { id, points } = sighting;
    if (points.length < MIN_MEASURED_PIXELS * 3) {
      run.leaveOut(
        id,
        `Fewer than ${MIN_MEASURED_PIXELS} of its pixels have depth, and its outlines do not fix its shape.`,
      );
      continue;
    }
    const subject = subjectOf(stack, sighting, boundingPlanes(survey.room, points));
    const views = {
      id,
      name: run.nameOf(id),
      ...(await SELECTORS[selection](stack, subject, helpers, new Random(seed, id))),
    };
    run.emit({ type: "selected", object: views });
    selected.push({ subject, views });
  }
  return selected;
}
