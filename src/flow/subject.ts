import type { FrameStack } from "../frames/frame-stack.ts";
import { distanceToPlane, type Plane } from "../geometry/plane.ts";
import { type Mat4, mat4 } from "../geometry/transform.ts";
import type { Sighting } from "../volume/find-sightings.ts";
import { withoutStrays } from "../volume/without-strays.ts";

/** One object to generate, in the upright scene frame. */
export interface Subject extends Sighting {
  stack: FrameStack;
  /** The floor and walls that it cannot cross. */
  planes: Plane[];
  likenesses: Likeness[];
}

/** The same shape seen elsewhere: an equal object, or its own mirror image. */
export interface Likeness extends Sighting {
  /** From a point of the subject to the same point of the likeness. It may mirror. */
  thereFromHere: Mat4;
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
    likenesses: [],
    points: clear.length > points.length * 0.7 ? withoutStrays(clear) : points,
  };
}

/** What a condition is made from: one frame of the stack, or the evidence of all of them together. */
export type Source = number | "all frames";

export function viewsOf({ views }: Subject, source: Source): Sighting["views"] {
  return source === "all frames" ? views : views.filter(({ frame }) => frame === source);
}

/** All that a source shows of the subject's shape. One frame knows of no likeness. */
export function sightingsOf(subject: Subject, source: Source): Likeness[] {
  const own = { ...subject, views: viewsOf(subject, source), thereFromHere: mat4.identity() };
  return source === "all frames" ? [own, ...subject.likenesses] : [own];
}
