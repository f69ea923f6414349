import { type Subject, subjectOf } from "../flow/subject.ts";
import { boundingPlanes } from "../structure/bounding-planes.ts";
import type { Sighting } from "../volume/find-sightings.ts";
import type { Surveyed } from "./survey-capture.ts";

export const MIN_MEASURED_PIXELS = 50;

/** The object within its room, unless the frames barely measure it. */
export function measuredSubject(
  { stack, survey, structure }: Surveyed,
  sighting: Sighting,
): Subject | undefined {
  if (sighting.points.length < MIN_MEASURED_PIXELS * 3) return undefined;
  return subjectOf(stack, sighting, boundingPlanes(survey.room, sighting.points, structure.shell.walls));
}
