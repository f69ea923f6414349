import { expect, test } from "vitest";
import { RELEASE_SIZES } from "../../flow/packs/converted/sizes.ts";
import { demandsOf } from "./pack-fit.ts";
import { timeLeftLabel } from "./time-left-label.ts";

const networks = { flow: [{ bytes: 1e9 }, { bytes: 0.9e9 }], condition: [{ bytes: 1.3e9 }] };
const pack = { sizes: RELEASE_SIZES, precision: "fp16", networks };
const desktop = { software: false, readsHalves: true, buffer: 2 ** 31, disk: 50e9 };
const lacksOn = (change, isStored = false) =>
  demandsOf(pack, { ...desktop, ...change }, isStored).flatMap(({ name, lack }) => (lack ? name : []));

test("a full-size pack needs its largest network's memory, and twice that where halves cannot be read", () => {
  expect(demandsOf(pack, desktop, false).map(({ needs }) => needs)).toEqual(["1.9 GB", "269 MB", "3.2 GB"]);
  expect(demandsOf(pack, { ...desktop, readsHalves: false }, false)[0].needs).toBe("3.8 GB");
});

test("it is held back by small buffers, little storage, or no GPU", () => {
  expect(lacksOn({})).toEqual([]);
  expect(lacksOn({ buffer: 2 ** 27 })).toEqual(["Largest buffer"]);
  expect(lacksOn({ disk: 1e9 })).toEqual(["Storage"]);
  expect(lacksOn({ disk: 1e9 }, true)).toEqual([]);
  expect(lacksOn({ software: true })).toEqual(["Memory, with no GPU"]);
});

test("the time left follows from the pace so far", () => {
  expect([timeLeftLabel(1, 0.5, 0.5), timeLeftLabel(60, 0, 1)]).toEqual([undefined, undefined]);
  expect([timeLeftLabel(60, 0.9, 0.1), timeLeftLabel(60, 0.2, 0.8), timeLeftLabel(100, 0.01, 0.75)]).toEqual([
    "Under a minute left",
    "About 4 min left",
    "About 2 h 5 min left",
  ]);
});
