import { min, pairs } from "d3-array";
import { Vector3 } from "three";
import { expect, test } from "vitest";
import { lensWithFieldOfView } from "../geometry/camera.ts";
import { mergeMeshes } from "../geometry/mesh.ts";
import { mat4, vec3 } from "../geometry/transform.ts";
import { treeOf } from "../geometry/triangle-tree.ts";
import { poseOf } from "../planning/motion.ts";
import { Simulator } from "../simulator/simulator.ts";
import { block } from "../testing/box-room.ts";
import { scope } from "../testing/gpu.ts";
import { degreesBetween, sidesOf, wallWithOpening, worldOf } from "../testing/worlds.ts";
import { Explorer } from "./explorer.ts";
import { DEFAULT_EXPLORE_SETTINGS } from "./settings.ts";

const TWO_ROOMS = [...Object.values(sidesOf(4, 2.2, 2.4)), wallWithOpening(0, 0.5, [0, 1.9], 2.2, 2.4)];

/** Stands for a user's robot. It stays where it is when `isBlocked`, and stops when `isDone`. */
async function drive(meshes, settings, { start = [-1, 1.1, -0.3], isBlocked, isDone } = {}) {
  const simulator = new Simulator(scope, worldOf(...meshes), lensWithFieldOfView(96, 54, 90));
  const explorer = new Explorer(scope, { ...DEFAULT_EXPLORE_SETTINGS, replays: 0, ...settings });
  // Planning reads nothing of the Gaussians, so they are left out for speed.
  explorer.mapper.add = async () => {};
  const poses = [poseOf({ position: start, yaw: 0, pitch: 0 })];
  while (poses.length < 400 && !isDone?.(mat4.getTranslation(poses.at(-1)))) {
    const next = await explorer.step(await simulator.capture(poses.at(-1)));
    if (!next) break;
    poses.push(
      isBlocked?.(mat4.getTranslation(next))
        ? mat4.setTranslation(next, mat4.getTranslation(poses.at(-1)))
        : next,
    );
  }
  const [positions, tree] = [poses.map((pose) => mat4.getTranslation(pose)), treeOf(mergeMeshes(meshes))];
  expect(min(positions, (at) => tree.closestPointToPoint(new Vector3(...at)).distance)).toBeGreaterThan(0.2);
  expect(pairs(positions).every(([a, b]) => vec3.distance(a, b) <= 0.1)).toBe(true);
  expect(pairs(poses).every(([a, b]) => degreesBetween(a, b) <= 10)).toBe(true);
  return { explorer, simulator, positions, poses };
}

test.each([
  ["flies", {}],
  ["drives", { driveHeight: 1.1 }],
])("an agent that %s finds its way into the next room", async (_, settings) => {
  const { positions } = await drive(TWO_ROOMS, settings, { isDone: ([x]) => x > 0.4 });
  expect(positions.at(-1)[0]).toBeGreaterThan(0.4);
  expect(positions.every(([, y]) => y === 1.1)).toBe("driveHeight" in settings);
});

test.each(["A", "best"])(
  "under %s, a window onto nothing neither holds the agent nor lets it out",
  async (strategy) => {
    const meshes = Object.values({
      ...sidesOf(2.4, 2.2, 2.4),
      right: wallWithOpening(1.2, 0, [0.7, 1.7], 2.2, 2.4),
    });
    const { positions } = await drive(meshes, { strategy }, { start: [0.7, 1.1, 0] });
    expect(positions.length).toBeLessThan(400);
    expect(positions.every(([x]) => x < 1.2)).toBe(true);
  },
);

test("glass that the robot bumps into does not hold it", async () => {
  let bumps = 0;
  const { positions } = await drive(
    TWO_ROOMS,
    { driveHeight: 1.1 },
    { isBlocked: ([x]) => x > -0.2 && ++bumps > 0 },
  );
  expect(bumps).toBeGreaterThan(0);
  expect(bumps).toBeLessThan(30);
  expect(positions.length).toBeLessThan(400);
});

test("the user steers, but not into a wall", async () => {
  const { explorer, simulator, poses } = await drive(
    [block([2, 2, 2], [0, 0, 0])],
    { strategy: "A" },
    { start: [0, 1, 0] },
  );
  let pose = poses.at(-1);
  for (let i = 0; i < 18; i++) {
    await explorer.step(await simulator.capture(pose));
    pose = await explorer.steer({ move: [0, 1, 0], yaw: 0, pitch: 0 });
  }
  expect(pose[13]).toBeGreaterThan(1.6);
  expect(pose[13]).toBeLessThan(1.8);
});
