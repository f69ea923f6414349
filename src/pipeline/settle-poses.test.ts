import { expect, test } from "vitest";
import { mat4 } from "../geometry/transform.ts";
import { orbit, photograph, ROOM, table } from "../testing/box-room.ts";
import { scope } from "../testing/gpu.ts";
import { settlePoses } from "./settle-poses.ts";

test.each([
  [0.02, false],
  [0.16, true],
])("a drift of %d m is taken out: %s", async (metres, isMoved) => {
  const poses = orbit(12, 200);
  const stack = photograph(scope, [ROOM, table(0, 0)], poses);
  const drifted = poses.map((pose, i) => mat4.multiply(mat4.translation([0, (metres * i) / 11, 0]), pose));
  stack.setPoses(drifted);
  expect((await settlePoses(stack)) > 0).toBe(isMoved);
  expect(stack.cameras[0].worldFromCamera !== drifted[0]).toBe(isMoved);
});
