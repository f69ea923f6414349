import { bisectRight, cumsum, least } from "d3-array";
import type { FrameStack } from "../frames/frame-stack.ts";
import { boundsOf, boxCentre } from "../geometry/box.ts";
import { cameraPosition } from "../geometry/camera.ts";
import type { Random } from "../geometry/random.ts";
import { vec3 } from "../geometry/transform.ts";
import type { Sighting } from "../volume/find-sightings.ts";
import { type ChosenViews, selectViews } from "./select-views.ts";

type Selector = (
  stack: FrameStack,
  sighting: Sighting,
  helperCount: number,
  random: Random,
) => Promise<ChosenViews>;

/** The paper's way to choose views, and the two that its Table 5 compares it with. */
export const SELECTORS = {
  coverage: selectViews,
  random: async (_stack, sighting, helperCount, random) => draw(sighting, helperCount, random, () => 1),
  // Its features are the directions from which the frames see the object.
  "k-means++": async ({ cameras }, sighting, helperCount, random) => {
    const centre = boxCentre(boundsOf(sighting.points));
    const directions = cameras.map((camera) => vec3.normalize(vec3.subtract(cameraPosition(camera), centre)));
    const gap = (frame: number, chosen: number[]): number =>
      least(chosen.map((other) => vec3.distanceSq(directions[frame], directions[other]))) ?? 1;
    return draw(sighting, helperCount, random, gap);
  },
} satisfies Record<string, Selector>;

export type Selection = keyof typeof SELECTORS;

/** Draws frames without replacement, each as likely as its weight. */
function draw(
  { views }: Sighting,
  helperCount: number,
  random: Random,
  weight: (frame: number, chosen: number[]) => number,
): ChosenViews {
  const left = views.map(({ frame }) => frame);
  const chosen: number[] = [];
  while (chosen.length <= helperCount && left.length > 0) {
    const running = cumsum(left.map((frame) => weight(frame, chosen)));
    const at = bisectRight(running, random.next() * running[left.length - 1]);
    chosen.push(...left.splice(Math.min(at, left.length - 1), 1));
  }
  return { anchor: chosen[0], helpers: chosen.slice(1) };
}
