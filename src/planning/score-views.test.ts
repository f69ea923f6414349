import { expect, test } from "vitest";
import { lensWithFieldOfView } from "../geometry/camera.ts";
import { block } from "../testing/box-room.ts";
import { scope } from "../testing/gpu.ts";
import { sidesOf, voxelsOf } from "../testing/worlds.ts";
import { totalGain } from "./choose-view.ts";
import { graphTargets } from "./graph-targets.ts";
import { pixelRays, scoreViews } from "./score-views.ts";
import { STRATEGIES } from "./strategies.ts";

const LENS = lensWithFieldOfView(160, 90, 90);
const [AHEAD, BEHIND] = [
  [0, 0, -1],
  [0, 0, 1],
];

test("a view gains by the targets in its image that face it and that nothing hides", async () => {
  const voxels = voxelsOf(scope, ...Object.values(sidesOf(6, 2.6, 6)), block([0.6, 2.6, 0.1], [1, 0, -1]));
  const at = (position, area, more) => ({ position, range: 4, gains: [0, area, 0, 0], ...more });
  const targets = [
    at([0, 1.3, -2], 1),
    at([1.8, 1.3, -2], 2),
    at([0, 1.3, 2], 4),
    at([-1, 1.3, -2], 8, { normal: AHEAD }),
    at([-1, 1.3, -2], 16, { range: 2 }),
    at([0, 2.4, -1], 32),
  ];
  const scores = await scoreViews(
    voxels,
    LENS,
    targets,
    [
      [0, 1.3, 0],
      [2.3, 1.3, -1.2],
    ],
    [AHEAD, BEHIND],
  );
  expect([scores.gainsOf(0, 0)[1], scores.gainsOf(0, 1)[1], scores.gainsOf(1, 0)[1]]).toEqual([1, 4, 2]);
  expect(scores.seenFrom(0)).toEqual([targets[0], targets[2], targets[5]]);
});

test("pixel gain is the share of the image with nothing mapped in it", async () => {
  const { back: _, ...sides } = sidesOf(4, 2.6, 4);
  const scores = await scoreViews(
    voxelsOf(scope, ...Object.values(sides)),
    LENS,
    pixelRays(LENS, 0),
    [[0, 1.3, -1]],
    [AHEAD, BEHIND],
  );
  expect(scores.gainsOf(0, 0)[0]).toBeCloseTo(1, 1);
  expect(scores.gainsOf(0, 1)[0]).toBe(0);
});

test("a finished wall draws the agent in the first phase, and puts it off in the second", async () => {
  const wall = {
    id: 1,
    normal: BEHIND,
    area: 1,
    samples: [[0, 1.3, -2]],
    structural: true,
    quality: 0.9,
    deficit: 0.02,
    gaps: [],
  };
  const voxels = voxelsOf(scope, ...Object.values(sidesOf(4, 2.6, 4)));
  const gainIn = async (search, visits = new Map()) => {
    const targets = graphTargets({ planes: [wall], tree: [] }, STRATEGIES.E, search, visits);
    const [, ...others] = (await scoreViews(voxels, LENS, targets, [[0, 1.3, -1]], [AHEAD])).gainsOf(0, 0);
    return totalGain([0.02, ...others], search);
  };
  const [first, second] = STRATEGIES.E.searches;
  expect(await gainIn(first)).toBeGreaterThan(0.02);
  expect(await gainIn(second)).toBeLessThan(0.01);
  expect(await gainIn(first, new Map([["plane 1", 1]]))).toBeLessThan(await gainIn(first));
});
