import { expect, test } from "vitest";
import { box } from "../procedural/parts.ts";
import { addSensorNoise } from "../raster/add-sensor-noise.ts";
import { cameraAt, camerasAround, FLOOR, rendered } from "../testing/scenes.ts";
import { cleanMasks } from "./clean-masks.ts";

const meshes = [FLOOR, { mesh: box([0.6, 0.5, 0.6], [0, 0, 0], [200, 0, 0]), id: 3 }];

test("other frames outvote most of a sloppy mask's errors", async () => {
  const stack = rendered(camerasAround([0, 0.3, 0.6, 0.9, 1.2, 1.5, 1.8], 160), meshes);
  const exact = (await stack.read(3)).ids;
  const errors = async () => (await stack.read(3)).ids.filter((id, i) => id !== exact[i]).length;
  await addSensorNoise(stack, { depthNoise: 0, dropout: 0, maskError: 1.5, seed: 2 });
  const before = await errors();
  await cleanMasks(stack);
  expect(before).toBeGreaterThan(100);
  expect(await errors()).toBeLessThan(before / 2);
});

test("a pixel that hangs between an object and the wall behind loses its depth, and its neighbours keep theirs", async () => {
  const stack = rendered([cameraAt([0, 0, 2], [0, 0, 0], 160)], meshes);
  const image = await stack.read(0);
  image.depth.forEach((_, i) => {
    image.depth[i] = [1, 2, 3][Math.sign((i % 160) - 80) + 1];
    image.ids[i] = Number(i % 160 <= 80);
  });
  await stack.write(0, image);
  await cleanMasks(stack);
  expect([...(await stack.read(0)).depth.subarray(160 * 9 + 79, 160 * 9 + 82)]).toEqual([1, 0, 3]);
});
