import { expect, test } from "vitest";
import { Random } from "../geometry/random.ts";
import { camerasAround } from "../testing/scenes.ts";
import { SELECTORS } from "./selectors.ts";

const cameras = camerasAround([0, 0.01, 0.02, 0.03, 0.04, 0.05, 3, 1]);
const sighting = {
  points: Float32Array.of(0, 0, 0),
  views: [0, 1, 2, 3, 4, 5, 6].map((frame) => ({ frame })),
};

async function draws(name, helpers) {
  const chosen = await Promise.all(
    Array.from({ length: 40 }, (_, seed) =>
      SELECTORS[name]({ cameras }, sighting, helpers, new Random(seed)),
    ),
  );
  return chosen.map(({ anchor, helpers }) => [anchor, ...helpers]);
}

test.each(["random", "k-means++"])(
  "%s never repeats a frame, nor takes one that does not show the object",
  async (name) => {
    for (const frames of await draws(name, 9)) expect(frames.toSorted()).toEqual([0, 1, 2, 3, 4, 5, 6]);
  },
);

test("k-means++ finds the one view from behind, which random choice mostly misses", async () => {
  const found = async (name) => (await draws(name, 1)).filter((frames) => frames.includes(6)).length;
  expect(await found("k-means++")).toBeGreaterThan(37);
  expect(await found("random")).toBeLessThan(20);
});
