import type { FrameStack } from "../frames/frame-stack.ts";
import { distanceToPlane, type Plane } from "../geometry/plane.ts";
import type { Sighting } from "../volume/find-sightings.ts";
import { withoutStrays } from "../volume/without-strays.ts";

/** One object to generate, in the upright scene frame. */
export interface Subject extends Sighting {
  stack: FrameStack;
  /** The floor and walls that it cannot cross. */
  planes: Plane[];
}

/** Points this near the floor or a wall may be theirs, caught by a sloppy mask. */
const CONTACT_METRES = 0.015;

export function subjectOf(stack: FrameStack, sighting: Sighting, planes: Plane[]): Subject {
  const { points } = sighting;
  const isClear = Array.from({ length: points.length / 3 }, (_, i) => {
    const point = [points[i * 3], points[i * 3 + 1], points[i * 3 + 2]];
    return planes.every((plane) => distanceToPlane(plane, point) > CONTACT_METRES);
  });
  const clear = points.filter((_, i) => isClear[Math.floor(i / 3)]);
  // A rug or a picture really does lie there.
  return {
    ...sighting,
    stack,
    planes,
    points: clear.length > points.length * 0.7 ? withoutStrays(clear) : points,
  };
}

/** What a condition is made from: one frame of the stack, or the evidence of all of them together. */
export type Source = number | "all frames";

export function viewsOf({ views }: Subject, source: Source): Sighting["views"] {
  return source === "all frames" ? views : views.filter(({ frame }) => frame === source);
}
