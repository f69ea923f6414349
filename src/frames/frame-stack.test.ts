import { expect, test } from "vitest";
import { lensWithFieldOfView } from "../geometry/camera.ts";
import { mat4 } from "../geometry/transform.ts";
import { scope } from "../testing/gpu.ts";
import { FrameStack } from "./frame-stack.ts";

const camera = (width, height) => ({
  ...lensWithFieldOfView(width, height, 60),
  worldFromCamera: mat4.identity(),
});

test("frames of different sizes come back as they went in, and depth out of range is unknown", async () => {
  const stack = new FrameStack(scope, [camera(2, 2), camera(3, 1)]);
  const color = Uint8Array.from({ length: 12 }, (_, i) => i * 20);
  await stack.write(1, {
    camera: camera(3, 1),
    depth: Float32Array.of(1.25, 16, 17),
    ids: Uint16Array.of(7, 65535, 300),
    color,
  });
  const image = await stack.read(1);
  expect([...image.depth]).toEqual([1.25, 16, 0]);
  expect([...image.ids]).toEqual([7, 65535, 300]);
  expect(image.color).toEqual(color);
  expect([...(await stack.read(0)).depth]).toEqual([0, 0, 0, 0]);
});
