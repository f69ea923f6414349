import { range, sum } from "d3-array";
import { expect, test } from "vitest";
import { FrameStack } from "../frames/frame-stack.ts";
import { lensWithFieldOfView } from "../geometry/camera.ts";
import { mat4 } from "../geometry/transform.ts";
import { gpu } from "../testing/gpu.ts";
import { makeThumbnails, thumbnailSchema } from "./thumbnails.ts";

const cameraOf = (width, height) => ({
  ...lensWithFieldOfView(width, height, 60),
  worldFromCamera: mat4.identity(),
});

test("a thumbnail is its own frame, averaged, opaque and the right way up", () =>
  gpu.scoped(async (scope) => {
    const stack = new FrameStack(scope, [cameraOf(3, 5), cameraOf(320, 240)]);
    for (const [frame, camera] of stack.cameras.entries()) {
      const { width, height } = camera;
      const color = Uint8Array.from(
        range(width * height).flatMap((i) => [((i % width) % 2) * 200, Math.floor(i / width), frame, 40]),
      );
      await stack.write(frame, { camera, color, depth: new Float32Array(width * height) });
    }
    const [small, large] = (await makeThumbnails(stack)).map((made) => thumbnailSchema.parse(made));
    expect([small.width, small.height, ...small.pixels.slice(-8)]).toEqual([
      3, 5, 200, 4, 0, 255, 0, 4, 0, 255,
    ]);
    expect([large.width, large.height]).toEqual([160, 120]);
    const [red, green, blue, alpha] = large.pixels.slice((100 * 160 + 7) * 4);
    expect([red, blue, alpha]).toEqual([100, 1, 255]);
    expect(Math.abs(green - 200.5)).toBeLessThan(1);
  }));

test("the thumbnails of a long capture stay within 4 MiB", () =>
  gpu.scoped(async (scope) => {
    const thumbnails = await makeThumbnails(new FrameStack(scope, Array(400).fill(cameraOf(96, 72))));
    expect(sum(thumbnails, ({ pixels }) => pixels.length)).toBeLessThanOrEqual(2 ** 22);
    expect(thumbnails[399].width).toBe(59);
  }));
