import fc from "fast-check";
import { expect, test } from "vitest";
import { vec3 } from "../geometry/transform.ts";
import { degreesBetween } from "../testing/worlds.ts";
import {
  afterStep,
  facing,
  nudged,
  pathLength,
  poseOf,
  STEP_METRES,
  stanceOf,
  turnedToward,
} from "./motion.ts";

const number = (limit) => fc.integer({ min: -1000, max: 1000 }).map((n) => (n * limit) / 1000);
const point = fc.array(number(3), { minLength: 3, maxLength: 3 });
const stance = fc.record({ position: point, yaw: number(9), pitch: number(Math.PI / 2) });
const check = (property) => fc.assert(property, { seed: 1 });

test("a pose gives its stance back, and faces where it was told to", () => {
  check(
    fc.property(stance, (given) => {
      expect(degreesBetween(poseOf(stanceOf(poseOf(given))), poseOf(given))).toBeLessThan(1e-4);
    }),
  );
  expect(vec3.distance(poseOf(facing([0, 0, 0], [0.6, 0.8, 0])).slice(8, 11), [0.6, 0.8, 0])).toBeLessThan(
    1e-9,
  );
});

test("no turn passes 10 degrees, and turns arrive", () => {
  check(
    fc.property(stance, stance, (from, to) => {
      let now = from;
      for (let i = 0; i < 26; i++) {
        const next = turnedToward(now, to);
        expect(degreesBetween(poseOf(now), poseOf(next))).toBeLessThan(10);
        now = next;
      }
      expect(degreesBetween(poseOf(now), poseOf(to))).toBeLessThan(1e-4);
    }),
  );
});

test("a step takes a frame's length off a path, round corners too", () => {
  check(
    fc.property(
      fc.array(
        point.map((p) => vec3.scale(p, 0.03)),
        { minLength: 1, maxLength: 6 },
      ),
      (path) => {
        expect(pathLength(afterStep(path))).toBeCloseTo(Math.max(0, pathLength(path) - STEP_METRES), 9);
      },
    ),
  );
});

test("a user's move is held to the same limits, and ahead is where the camera faces", () => {
  check(
    fc.property(stance, point, number(3), number(3), (from, move, yaw, pitch) => {
      const to = nudged(from, { move, yaw, pitch });
      expect(vec3.distance(from.position, to.position)).toBeLessThan(0.1);
      expect(degreesBetween(poseOf(from), poseOf(to))).toBeLessThan(10);
    }),
  );
  expect(nudged(facing([0, 0, 0], [1, 0, 0]), { move: [0, 0, 1], yaw: 0, pitch: 0 }).position[0]).toBeCloseTo(
    STEP_METRES,
  );
});
