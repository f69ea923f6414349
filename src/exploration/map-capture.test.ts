import { range } from "d3-array";
import { expect, test } from "vitest";
import { cameraPosition, lookAt } from "../geometry/camera.ts";
import { mat4, vec3 } from "../geometry/transform.ts";
import { interleaved, readPly } from "../io/ply.ts";
import { block, FLOOR, photograph } from "../testing/box-room.ts";
import { gpu, scope } from "../testing/gpu.ts";
import { mapPly } from "./exploration-files.ts";
import { mapCapture } from "./map-capture.ts";
import { DEFAULT_EXPLORE_SETTINGS } from "./settings.ts";

test("an upside-down capture gives an upright map, and is told to scan what it missed", {
  tags: "long",
}, async () => {
  const poses = range(9).map((i) => lookAt([0.2 * (i - 4), 1.3, 2], [0, 0.4, 0]));
  const captureFromRoom = mat4.rotationX(Math.PI);
  const stack = photograph(
    scope,
    [FLOOR, block([0.9, 0.8, 0.6], [0, 0, 0]), block([8, 2.5, 0.1], [0, 0, -1.6])],
    poses,
    captureFromRoom,
  );
  const frames = stack.cameras.map(({ worldFromCamera }, i) => ({
    name: `${i}`,
    worldFromCamera,
    load: () => stack.read(i),
  }));
  const capture = {
    name: "crate",
    format: "rendered",
    frames,
    hasMasks: false,
    instanceNames: {},
    notes: [],
  };
  const exploration = await mapCapture(capture, {
    gpu,
    settings: { ...DEFAULT_EXPLORE_SETTINGS, replays: 1 },
    holdOut: true,
  });

  expect(exploration.trajectory).toHaveLength(8);
  expect(exploration.figures.psnr).toBeGreaterThan(24);
  const heights = interleaved(readPly(mapPly(exploration)).elements.get("vertex"), ["y"]).sort();
  expect(heights[Math.floor(heights.length / 10)]).toBeCloseTo(0, 1);
  expect(heights.at(-1)).toBeGreaterThan(1);

  const roomFromScene = mat4.inverse(mat4.multiply(exploration.sceneFromSource, captureFromRoom));
  const inRoom = (point) => vec3.transformMat4(point, roomFromScene);
  const { nextScans } = exploration;
  const isBehindCrate = ([x, y, z]) => Math.abs(x) < 0.8 && y < 0.8 && z < -0.3;
  expect(nextScans.some(({ points }) => points.map(inRoom).filter(isBehindCrate).length > 5)).toBe(true);
  for (const { camera, area } of nextScans) {
    const [x, y, z] = inRoom(cameraPosition(camera));
    expect(z > -1.4 && (Math.abs(x) > 0.6 || y > 0.95 || Math.abs(z) > 0.45)).toBe(true);
    expect(area).toBeGreaterThan(0);
  }
});
