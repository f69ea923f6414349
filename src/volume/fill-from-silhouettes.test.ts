import { mean } from "d3-array";
import { expect, test } from "vitest";
import { disc } from "../procedural/parts.ts";
import { camerasAround, FLOOR, rendered } from "../testing/scenes.ts";
import { ALL_ROUND } from "../testing/subjects.ts";
import { fillFromSilhouettes } from "./fill-from-silhouettes.ts";
import { findSightings } from "./find-sightings.ts";

/** A bin whose pixels have no depth, and the first frame as it was before. */
async function blackBin(angles) {
  const stack = rendered(camerasAround(angles, 160), [
    FLOOR,
    { mesh: disc(0.2, 0.6, [0.1, 0, 0], [9, 9, 9]), id: 2 },
  ]);
  const exact = await stack.read(0);
  for (const frame of angles.keys()) {
    const image = await stack.read(frame);
    await stack.write(frame, { ...image, depth: image.depth.map((depth, i) => (image.ids[i] ? 0 : depth)) });
  }
  return { stack, exact, sighting: (await findSightings(stack))[0] };
}

test("an object with no depth gets it from its outlines, at low confidence, and nothing else changes", async () => {
  const { stack, exact, sighting } = await blackBin(ALL_ROUND);
  expect(await fillFromSilhouettes(stack, sighting)).toBe(true);
  const { depth, color } = await stack.read(0);
  const own = [...exact.ids.keys()].filter((i) => exact.ids[i]);
  expect(mean(own, (i) => Number(Math.abs(depth[i] - exact.depth[i]) < 0.04))).toBeGreaterThan(0.75);
  expect(color[own[own.length >> 1] * 4 + 3]).toBeLessThan(64);
  expect(depth.every((value, i) => exact.ids[i] || value === exact.depth[i])).toBe(true);
});

test("outlines from one side are not enough", async () => {
  const { stack, sighting } = await blackBin([0, 0.1, 0.2]);
  expect(await fillFromSilhouettes(stack, sighting)).toBe(false);
});
