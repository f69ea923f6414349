import { expect, test } from "vitest";
import { idsIn } from "../frames/count-pixels.ts";
import { mat4 } from "../geometry/transform.ts";
import { block, FLOOR, orbit, photograph } from "../testing/box-room.ts";
import { scope } from "../testing/gpu.ts";
import { standUpright } from "./stand-upright.ts";

test("a capture thousands of kilometres from its origin loses no precision, and no object", async () => {
  const crates = [block([0.6, 0.6, 0.5], [-0.6, 0, 0]), block([0.4, 0.4, 0.4], [0.6, 0, 0.2])];
  const stack = photograph(scope, [FLOOR, ...crates], orbit(6));
  stack.move(mat4.translation([4e5, 3e5, 5e6]));
  const given = stack.cameras[2].worldFromCamera;
  const capture = { summary: { options: {}, poseScale: 1 } };
  const { sceneFromCapture } = await standUpright(stack, capture, { refinePoses: true, objects: true });
  const { worldFromCamera } = stack.cameras[2];
  expect(worldFromCamera[13]).toBeCloseTo(1.5, 3);
  expect(mat4.multiply(sceneFromCapture, given)).toEqual(
    worldFromCamera.map((value) => expect.closeTo(value, 5)),
  );
  expect(await idsIn(stack)).toEqual([1, 2]);
});
