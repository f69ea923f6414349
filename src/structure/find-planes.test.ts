import { expect, test } from "vitest";
import { addSensorNoise } from "../raster/add-sensor-noise.ts";
import { block, FLOOR, orbit, photograph, table } from "../testing/box-room.ts";
import { scope } from "../testing/gpu.ts";
import { findPlanes } from "./find-planes.ts";
import { sampleSurfels } from "./sample-surfels.ts";

test("a rug does not lift the floor, and two tables at one height are two planes with no surfel in common", async () => {
  const rug = block([1.4, 0.012, 1], [0, 0, 1]);
  const stack = photograph(scope, [FLOOR, rug, table(-0.8, -0.3), table(0.8, -0.3)], orbit(8));
  await addSensorNoise(stack, { depthNoise: 0.001, dropout: 0, maskError: 0, seed: 1 });
  const planes = await findPlanes(stack, await sampleSurfels(stack, 0));
  const heights = planes.filter(({ normal }) => normal[1] > 0.99).map(({ corners }) => corners[0][1]);
  expect(heights).toEqual([0, 0.75, 0.75].map((height) => expect.closeTo(height, 2.4)));
  const members = planes.flatMap((plane) => plane.members);
  expect(new Set(members).size).toBe(members.length);
});
