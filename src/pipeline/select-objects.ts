import type { Subject } from "../flow/subject.ts";
import { selectViews } from "../selection/select-views.ts";
import { conflictIn } from "../selection/view-wishes.ts";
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
  const { stack, survey } = surveyed;
  const nameOf = (frame: number): string => `frame ${survey.views[frame]?.name ?? frame}`;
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
    const wishes = run.options.settings.objects[id] ?? {};
    const frames = subject.views.map(({ frame }) => frame);
    const conflict = conflictIn(wishes, frames, helpers, nameOf);
    if (conflict) throw new RangeError(`The views of object ${id} cannot be chosen as asked: ${conflict}`);
    const chosen = await selectViews(stack, subject, helpers, { ...wishes, selection, seed });
    const views = { id, name: run.nameOf(id), ...chosen };
    run.emit({ type: "selected", object: views });
    selected.push({ subject, views });
  }
  return selected;
}
