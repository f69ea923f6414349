import { mean } from "d3-array";
import { expect, test } from "vitest";
import { mat4, vec3 } from "../geometry/transform.ts";
import { block, FLOOR, orbit, photograph, ROOM } from "../testing/box-room.ts";
import { scope } from "../testing/gpu.ts";
import { refinePoses } from "./refine-poses.ts";

const poses = orbit(16, 200);
const crate = block([0.8, 0.7, 0.6], [0, 0, 0]);
/** Of a point 2 m ahead of each camera, as the first camera has it. */
function errorOf({ cameras }) {
  const aims = (all) =>
    all.map((pose) => vec3.transformMat4([0, 0, 2], mat4.multiply(mat4.inverse(all[0]), pose)));
  const exact = aims(poses);
  return mean(aims(cameras.map((camera) => camera.worldFromCamera)), (aim, i) =>
    vec3.distance(aim, exact[i]),
  );
}

test("a drift of several centimetres is mostly taken out", async () => {
  const stack = photograph(scope, [ROOM, crate], poses);
  const drift = (share) =>
    mat4.rotateY(mat4.translation([0.08 * share, 0.03 * share, -0.06 * share]), 0.02 * share);
  stack.setPoses(poses.map((pose, i) => mat4.multiply(drift(i / 15 - 0.5), pose)));
  expect(errorOf(stack)).toBeGreaterThan(0.04);
  expect(await refinePoses(stack)).toBeGreaterThan(0.01);
  expect(errorOf(stack)).toBeLessThan(0.015);
});

test.each([
  ["in a room", [ROOM, crate], poses],
  ["over a bare floor", [FLOOR], poses],
  ["of a single frame", [ROOM], poses.slice(0, 1)],
])("true poses %s are left exactly as they are", async (_, meshes, given) => {
  const stack = photograph(scope, meshes, given);
  expect(await refinePoses(stack)).toBe(0);
  expect(errorOf(stack)).toBe(0);
});
