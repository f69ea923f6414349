import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../geometry/random.ts";
import { chair } from "../procedural/seating.ts";
import { cameraAt, camerasAround, FLOOR, rendered } from "../testing/scenes.ts";
import { findSightings } from "../volume/find-sightings.ts";
import { selectViews } from "./select-views.ts";
import { defineSelector, SELECTORS } from "./selectors.ts";
import { conflictIn } from "./view-wishes.ts";

const SHOWING = [0, 1, 2, 3, 4, 5, 6];
defineSelector({ name: "last", label: "Last", next: ({ candidates }) => candidates.at(-1) });

/** Six frames from the front, one from behind, and one that looks away. */
async function chooser() {
  const cameras = [...camerasAround([0, 0.01, 0.02, 0.03, 0.04, 0.05, 3]), cameraAt([0, 1, 3], [0, 1, 6])];
  const stack = rendered(cameras, [FLOOR, { mesh: chair(new Random(0)), id: 1 }]);
  const [sighting] = await findSightings(stack);
  return async (count, options) => {
    const { anchor, helpers } = await selectViews(stack, sighting, count, options);
    return [anchor, ...helpers];
  };
}

test("no selector repeats a frame or takes one that misses the object, and each obeys the user", async () => {
  const choose = await chooser();
  const wishes = fc.record({
    anchor: fc.option(fc.nat(6), { nil: undefined }),
    pinned: fc.array(fc.nat(6), { maxLength: 3 }),
    banned: fc.subarray(SHOWING),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...SELECTORS.names),
      fc.nat(9),
      wishes,
      async (selection, count, wish) => {
        fc.pre(!conflictIn(wish, SHOWING, count, String));
        const frames = await choose(count, { ...wish, selection });
        expect(new Set(frames).size).toBe(frames.length);
        expect(frames[0]).toBe(wish.anchor ?? frames[0]);
        expect(frames).toEqual(expect.arrayContaining(wish.pinned));
        expect(frames.filter((frame) => frame === 7 || wish.banned.includes(frame))).toEqual([]);
        const most = Math.min(count + 1, SHOWING.length - wish.banned.length);
        expect(frames.length).toBe(selection === "coverage" ? Math.min(most, frames.length) : most);
      },
    ),
    { seed: 1, numRuns: 40 },
  );
  expect(await choose(2, { selection: "last", pinned: [6] })).toEqual([5, 6, 4]);
});

test("k-means++ finds the one view from behind, which random choice mostly misses", async () => {
  const choose = await chooser();
  const found = async (selection) => {
    let count = 0;
    for (let seed = 0; seed < 16; seed++) count += (await choose(1, { selection, seed })).includes(6);
    return count;
  };
  expect(await found("k-means++")).toBeGreaterThan(14);
  expect(await found("random")).toBeLessThan(9);
});

test("wishes that cannot be met, and selectors that are missing or stray, are named", async () => {
  const conflict = (wishes) => conflictIn(wishes, [0, 1, 2], 1, (frame) => `frame ${frame}`);
  expect(conflict({ anchor: 7 })).toBe("frame 7 does not show it, so it cannot be its anchor.");
  expect(conflict({ pinned: [1], banned: [1] })).toBe("frame 1 is both banned and a pinned helper.");
  expect(conflict({ pinned: [1, 2] })).toMatch(/2 of its helpers are pinned.*allow 1/);
  expect(conflict({ banned: [0, 1, 2] })).toMatch(/every frame/);
  expect(conflict({ anchor: 1, pinned: [1, 2], banned: [0, 9] })).toBeUndefined();

  const choose = await chooser();
  defineSelector({ name: "stray", label: "Stray", next: () => ({ frame: 7 }) });
  await expect(choose(1, { selection: "stray" })).rejects.toThrow(/"stray" chose none of its candidates/);
  await expect(choose(1, { selection: "absent" })).rejects.toThrow(/Load the extension/);
  expect(() => defineSelector({ name: "random" })).toThrow(/already/);
});
