import { bisectRight, cumsum, greatest, least } from "d3-array";
import { type Named, Registry } from "../extensions/registry.ts";
import type { FrameStack } from "../frames/frame-stack.ts";
import type { Camera } from "../geometry/camera.ts";
import type { Random } from "../geometry/random.ts";
import { type Vec3, vec3 } from "../geometry/transform.ts";
import type { ObjectView, Sighting } from "../volume/find-sightings.ts";

/** A frame that shows the object. `corner` and `size` are those of the object's rectangle in it. */
export interface Candidate extends ObjectView {
  camera: Camera;
  /** From the object's centre toward the camera: a unit vector, and metres. */
  direction: Vec3;
  distance: number;
  /** The object's voxels that it sees (Eq. 2), and those of them that no chosen view sees (Eq. 3). */
  seen: number;
  gain: number;
}

export interface Choice {
  /** Never empty. Those that are chosen, pinned or banned are not among them. */
  candidates: Candidate[];
  /** The anchor, then the helpers so far. It is empty when the anchor is to be chosen. */
  chosen: Candidate[];
  random: Random;
  sighting: Sighting;
  stack: FrameStack;
}

export interface Selector extends Named {
  /** One of the candidates, or undefined to take no more helpers. */
  next(choice: Choice): Candidate | undefined | Promise<Candidate | undefined>;
}

/** The paper's way to choose views, the two that its Table 5 compares it with, and those of extensions. */
export const SELECTORS = new Registry<Selector>("view selector");

export const defineSelector = (selector: Selector): Selector => SELECTORS.define(selector);

defineSelector({
  name: "coverage",
  label: "Coverage",
  // Eq. 2-3. A frame that adds nothing is no helper.
  next: ({ candidates, chosen }) =>
    greatest(
      candidates.filter(({ gain }) => gain > 0 || chosen.length === 0),
      ({ gain }) => gain,
    ),
});

defineSelector({ name: "random", label: "Random", next: (choice) => draw(choice, () => 1) });

defineSelector({
  name: "k-means++",
  label: "k-means++",
  // Its features are the directions from which the frames see the object.
  next: (choice) =>
    draw(
      choice,
      ({ direction }) =>
        least(choice.chosen.map((other) => vec3.distanceSq(direction, other.direction))) ?? 1,
    ),
});

/** Each candidate is as likely as its weight. */
function draw({ candidates, random }: Choice, weight: (candidate: Candidate) => number): Candidate {
  const running = cumsum(candidates.map(weight));
  const last = candidates.length - 1;
  return candidates[Math.min(bisectRight(running, random.next() * running[last]), last)];
}
