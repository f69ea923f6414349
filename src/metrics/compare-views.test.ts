import { expect, test } from "vitest";
import { FrameStack } from "../frames/frame-stack.ts";
import { box } from "../procedural/parts.ts";
import { renderMeshes } from "../raster/render-meshes.ts";
import { gpu, scope } from "../testing/gpu.ts";
import { cameraAt } from "../testing/scenes.ts";
import { compareViews } from "./compare-views.ts";

/** A board that faces the camera, with its front at depth 2 - z. */
const board = (id, x, width, { z = 0, grey = 100 } = {}) => ({
  id,
  mesh: box([width, 4, 0.02], [x, -2, z - 0.01], [grey, grey, grey]),
});
const wall = board(0, 0, 9, { z: -1 });

async function photograph(meshes) {
  const stack = new FrameStack(scope, [cameraAt([0, 0, 2], [0, 0, 0], 200)]);
  renderMeshes(stack, meshes, "unlit");
  return stack.read(0);
}

test("a uniform error in colour gives the PSNR and SSIM of their formulas", async () => {
  const { scene } = await compareViews(
    gpu,
    [await photograph([board(1, 0, 9)])],
    [board(1, 0, 9, { grey: 120 })],
  );
  const [a, b] = [100 / 255, 120 / 255];
  expect(scene).toMatchObject({ maskIou: 1, depthWithin3cm: 1, depthInFront: 0 });
  expect(scene.psnr).toBeCloseTo(20 * Math.log10(255 / 20), 3);
  expect(scene.ssim).toBeCloseTo((2 * a * b + 1e-4) / (a * a + b * b + 1e-4), 3);
});

test("an object moved by half its width has an IoU of a third, and half of it stands in seen space", async () => {
  const { objects } = await compareViews(
    gpu,
    [await photograph([wall, board(1, 0, 0.8)])],
    [board(1, 0.4, 0.8)],
  );
  const { maskIou, depthWithin3cm, depthInFront } = objects.get(1);
  expect([maskIou * 3, depthWithin3cm * 2, depthInFront * 2]).toEqual(Array(3).fill(expect.closeTo(1, 1)));
});

test("what the room hides is not held against an object, with masks or without", async () => {
  const image = await photograph([wall, board(1, 0, 1.2), board(0, 0.3, 0.3, { z: 0.5, grey: 250 })]);
  for (const ids of [image.ids, undefined]) {
    const { scene } = await compareViews(gpu, [{ ...image, ids }], [board(1, 0, 1.2)]);
    expect(scene).toMatchObject({ maskIou: ids && 1, depthWithin3cm: 1, ssim: expect.closeTo(1, 3) });
  }
});
