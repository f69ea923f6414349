import type { Subject } from "../flow/subject.ts";
import { Random } from "../geometry/random.ts";
import { SELECTORS } from "../selection/selectors.ts";
import { settingsFor } from "./object-settings.ts";
import type { Run } from "./run.ts";
import type { ObjectViews } from "./scene.ts";
import { MIN_MEASURED_PIXELS, measuredSubject } from "./subjects.ts";
import type { Surveyed } from "./survey-capture.ts";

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
  const { stack } = surveyed;
  const sightings = surveyed.sightings.filter(({ id }) => only?.includes(id) ?? true);
  for (const id of only ?? Object.keys(run.names).map(Number)) {
    if (id !== 0 && !sightings.some((sighting) => sighting.id === id))
      run.leaveOut(id, "None of the frames used shows it.");
  }
  const selected: Selected[] = [];
  for (const [i, sighting] of sightings.entries()) {
    await run.checkpoint(i / sightings.length);
    const { id } = sighting;
    const subject = measuredSubject(surveyed, sighting);
    if (!subject) {
      run.leaveOut(
        id,
        `Fewer than ${MIN_MEASURED_PIXELS} of its pixels have depth, and its outlines do not fix its shape.`,
      );
      continue;
    }
    const { selection, helpers, seed } = settingsFor(run.options.settings, id);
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
