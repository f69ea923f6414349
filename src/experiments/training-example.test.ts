import { expect, test } from "vitest";
import { Random } from "../geometry/random.ts";
import { box } from "../procedural/parts.ts";
import { gpu } from "../testing/gpu.ts";
import { trainingExample } from "./training-example.ts";
import { splitMeshes } from "./training-shapes.ts";

test("an example's evidence lines up with its truth", async () => {
  const shape = { category: "cabinet", mesh: box([1, 0.8, 0.5], [0, 0, 0], [200, 90, 20]) };
  const parts = await trainingExample(gpu, shape, new Random(1));
  expect(parts.map((part) => part.length)).toEqual([
    20,
    64 ** 3,
    32 ** 3 * 4,
    64 ** 3 * 4,
    32 ** 3 * 4,
    64 ** 3 * 4,
    32 ** 3 * 4,
  ]);
  const [, distances, , evidence] = parts;
  const truthWhere = (channel) => distances.filter((_, i) => evidence[i * 4 + channel] === 255);
  const share = (values, holds) => values.filter(holds).length / values.length;
  expect(share(truthWhere(0), (distance) => distance > 0 && distance < 255)).toBeGreaterThan(0.9);
  expect(share(truthWhere(1), (distance) => distance > 127)).toBeGreaterThan(0.97);
});

test("recolourings of one shape stay on one side of the split", () => {
  const entries = Array.from({ length: 200 }, (_, i) => ({ file: `${i}.ply`, shape_group: `${i % 50}` }));
  const { training, validation } = splitMeshes(entries);
  const heldOut = new Set(validation.map((entry) => entry.shape_group));
  expect(heldOut.size).toBe(3);
  expect(training.filter((entry) => heldOut.has(entry.shape_group))).toEqual([]);
  expect(training.length + validation.length).toBe(200);
});
