import { expect, test } from "vitest";
import { block } from "../testing/box-room.ts";
import { isScrap } from "./is-scrap.ts";

function cube(side, isMeasured) {
  const mesh = block([side, side, side], [0, 0, 0]);
  return { ...mesh, measured: new Uint8Array(mesh.positions.length / 3).fill(Number(isMeasured)) };
}

test("only what is both small and unmeasured is a scrap", () => {
  expect(isScrap(cube(0.2, false), 1)).toBe(true);
  expect(isScrap(cube(0.2, true), 1)).toBe(false);
  expect(isScrap(cube(0.5, false), 1)).toBe(false);
  expect(isScrap(cube(0.2, false), 0.2)).toBe(false);
});
