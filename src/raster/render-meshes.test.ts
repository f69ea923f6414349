import { expect, test } from "vitest";
import { unproject } from "../geometry/camera.ts";
import { box } from "../procedural/parts.ts";
import { cameraAt, FLOOR, rendered } from "../testing/scenes.ts";
import { addSensorNoise } from "./add-sensor-noise.ts";

test("every floor pixel unprojects onto the floor, with an off-centre lens", async () => {
  const camera = { ...cameraAt([0.3, 1.2, 2], [0, 0, 0]), cx: 30, cy: 50 };
  const { depth } = await rendered([camera], [FLOOR]).read(0);
  const heights = [...depth.entries()]
    .filter(([, z]) => z > 0)
    .map(([i, z]) => unproject(camera, (i % 96) + 0.5, Math.floor(i / 96) + 0.5, z)[1]);
  expect(heights.length).toBeGreaterThan(3000);
  expect(Math.max(...heights.map(Math.abs))).toBeLessThan(0.002);
});

test("the nearest mesh gives a pixel its id and colour, in frames of any size", async () => {
  const near = { mesh: box([0.4, 0.4, 0.4], [0, -0.2, 0], [200, 0, 0]), id: 40000 };
  const far = { mesh: box([9, 9, 0.1], [0, -4.5, -1], [0, 200, 0]), id: 2 };
  const stack = rendered(
    [cameraAt([0, 0, 2], [0, 0, 0], 32), cameraAt([0, 0, 2], [0, 0, 0], 64)],
    [near, far],
  );
  for (const frame of [0, 1]) {
    const { camera, ids, depth, color } = await stack.read(frame);
    const middle = (camera.height / 2) * camera.width + camera.width / 2;
    expect([ids[middle], ids[0], ids.at(-1)]).toEqual([40000, 2, 2]);
    expect(depth[middle]).toBeCloseTo(1.8, 3);
    expect(color[middle * 4]).toBeGreaterThan(150);
    expect(color[middle * 4 + 1]).toBe(0);
  }
});

test("depth noise grows with the square of the distance", async () => {
  const stack = rendered(
    [cameraAt([0, 0, 2], [0, 0, 0])],
    [{ mesh: box([9, 9, 1], [0, -4.5, -0.5], [0, 0, 0]), id: 1 }],
  );
  await addSensorNoise(stack, { depthNoise: 0.002, dropout: 0, maskError: 0, seed: 1 });
  const { depth } = await stack.read(0);
  expect(Math.sqrt(depth.reduce((sum, z) => sum + (z - 2) ** 2, 0) / depth.length)).toBeCloseTo(0.008, 3);
});
