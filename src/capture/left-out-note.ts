const EXAMPLES = 3;

/** One note for all the frames that share a fault, or none if there are none. */
export function leftOutNote(reason: string, places: readonly string[]): string[] {
  if (!places.length) return [];
  const frames = places.length === 1 ? "1 frame is" : `${places.length} frames are`;
  const more = places.length > EXAMPLES ? ` and ${places.length - EXAMPLES} more` : "";
  return [`${frames} left out for ${reason}: ${places.slice(0, EXAMPLES).join("; ")}${more}.`];
}
