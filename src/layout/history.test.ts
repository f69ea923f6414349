import { expect, test } from "vitest";
import { curveOf, endingAt, historyOf, layoutHistorySchema, poseAt } from "./history.ts";

const at = (x, scale = 1) => ({ rotation: [0, 0, 0, 1], translation: [x, 0, 0], scale });
const steps = [at(0, 4), at(1, 3), at(3, 2)].map((pose, iteration) => ({
  iteration,
  terms: { depth: 3 - iteration, mask: iteration },
  phase: iteration > 0 ? "Wide" : undefined,
  poses: [
    { id: 5, sceneFromObject: at(9) },
    { id: 7, sceneFromObject: pose },
  ],
}));

test("a history keeps only what moved, and blends between steps", () => {
  const history = layoutHistorySchema.parse(historyOf("adam", steps));
  expect(history).toMatchObject({ ids: [7], phases: [{ step: 1, name: "Wide" }] });
  expect(curveOf(history, "mask")).toEqual([0, 1, 2]);
  expect([poseAt(history, 5, 1), poseAt(history, 7, 1.5)]).toEqual([undefined, at(2, 2.5)]);
  expect(layoutHistorySchema.safeParse({ ...history, ids: [5, 7] }).success).toBe(false);
});

test("a mesh that took up its last scale is replayed at the same sizes", () => {
  const history = endingAt(historyOf("adam", steps), [{ id: 7, sceneFromObject: at(3, 1) }]);
  expect([0, 2].map((step) => poseAt(history, 7, step))).toEqual([at(0, 2), at(3, 1)]);
});
