import fc from "fast-check";
import { expect, test } from "vitest";
import { conflictIn } from "../../selection/view-wishes.ts";
import { ban, makeAnchor, pin, release, swap } from "./wish-changes.ts";

test("however a frame is wished for, the last wish holds and contradicts no other", () =>
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.constantFrom(ban, makeAnchor, pin, release), fc.nat(4)), { minLength: 1 }),
      (changes) => {
        const wishes = changes.reduce((before, [change, frame]) => change(before, frame), {});
        const [last, frame] = changes.at(-1);
        expect(conflictIn(wishes, [0, 1, 2, 3, 4, 5], 9, String)).toBeUndefined();
        expect([
          wishes.anchor === frame,
          wishes.pinned.includes(frame),
          wishes.banned.includes(frame),
        ]).toEqual([makeAnchor, pin, ban].map((change) => change === last));
      },
    ),
    { seed: 1 },
  ));

test("a swap changes one view, or trades two", () => {
  const views = { anchor: 1, helpers: [2, 3] };
  expect(swap({ banned: [7, 8] }, views, 2, 7)).toEqual({ anchor: 1, pinned: [7, 3], banned: [8] });
  expect(swap({}, views, 1, 3)).toEqual({ anchor: 3, pinned: [2, 1], banned: [] });
});
