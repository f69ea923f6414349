import { expect, test } from "vitest";
import { box } from "../../procedural/parts.ts";
import { chair, crate, error, film, layoutOptions, moved, pose } from "../../testing/layout-scenes.ts";
import { MAX_ADAM_OBJECTS, refineByAdam } from "./refine-by-adam.ts";
import { TERMS } from "./terms.ts";

async function refine(stack, objects, { iterations = 30, weights = {}, ...more } = {}) {
  const options = await layoutOptions(stack, objects, {
    layoutMethod: "adam",
    layoutIterations: iterations,
    lossWeights: weights,
  });
  return (await refineByAdam({ ...options, ...more })).map(({ sceneFromObject }) => sceneFromObject);
}

test("shifted, turned and scaled objects come back together, the same on every run", async () => {
  const stack = film([chair, crate]);
  const objects = [
    moved(chair, pose([-0.45, 0.05, 0.1], 45, 0.8)),
    moved(crate, pose([0.4, -0.08, -0.12], -25, 1.2)),
  ];
  const steps = [];
  const poses = await refine(stack, objects, { onIteration: (step) => steps.push(step) });
  expect(error(chair, poses[0])).toBeLessThan(8);
  expect(error(crate, poses[1])).toBeLessThan(3);
  expect(Math.abs(poses[1].scale - 1)).toBeLessThan(0.005);
  expect(steps.map((step) => step.iteration)).toEqual(Array.from({ length: 31 }, (_, i) => i));
  expect(steps.at(-1).poses).toEqual(poses);
  expect(steps.at(-1).loss).toBeLessThan(steps[0].loss / 3);
  expect(TERMS.filter((name) => !steps.some(({ terms }) => terms[name] > 0))).toEqual([]);
  expect(await refine(stack, objects)).toEqual(poses);
});

test("a well-placed object stays, even with a wrong hidden side and wrong colours", async () => {
  const generated = { ...crate, mesh: box([0.6, 0.7, 0.56], [0, 0, -0.08], [200, 30, 30]) };
  expect(await refine(film([chair, crate], 70), [chair, generated])).toEqual([
    chair.sceneFromObject,
    crate.sceneFromObject,
  ]);
});

test("an object that misses its mask altogether is found", async () => {
  const [found] = await refine(film([crate]), [moved(crate, pose([-1.5, 1.5, 0], 10))]);
  expect(error(crate, found)).toBeLessThan(6);
});

test("the penetration term alone parts two objects, and lifts one out of the floor", async () => {
  const twin = { ...crate, id: 2, sceneFromObject: pose([-0.11, 0, 0]) };
  const objects = [moved(crate, pose([0.5, -0.08, 0], 0, 1.4)), twin];
  const steps = [];
  const weights = { ...Object.fromEntries(TERMS.map((name) => [name, 0])), penetration: 1 };
  await refine(film([crate, twin]), objects, {
    iterations: 12,
    weights,
    onIteration: (step) => steps.push(step),
  });
  const [right, left] = steps.at(-2).poses.map(({ translation }) => translation);
  expect(steps.at(-2).loss).toBeLessThan(steps[0].loss / 10);
  expect(right[1]).toBeGreaterThan(-0.02);
  expect(right[0] - left[0]).toBeGreaterThan(0.64);
});

test("too many objects are refused", async () => {
  await expect(refine(film([crate]), new Array(MAX_ADAM_OBJECTS + 1).fill(crate))).rejects.toThrow(/at most/);
});
