import { cross, range } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { findGaps } from "./find-gaps.ts";
import { OBSERVED } from "./footprint.ts";

test("the interior is what no empty square of 17 cells can reach", () => {
  const [width, height] = [26, 22];
  const point = fc.tuple(fc.nat(width - 1), fc.nat(height - 1));
  const holds = fc.property(fc.array(point, { maxLength: 12 }), (points) => {
    const cells = new Uint8Array(width * height);
    for (const [x, y] of points) cells[y * width + x] = OBSERVED;
    const isNear = (x, y) => points.some(([u, v]) => Math.abs(u - x) <= 8 && Math.abs(v - y) <= 8);
    const square = cross(range(-8, 9), range(-8, 9));
    const expected = cross(range(height), range(width), (y, x) =>
      Number(square.every(([u, v]) => isNear(x + u, y + v))),
    );
    expect([...findGaps(cells, width).interior]).toEqual(expected);
  });
  fc.assert(holds, { seed: 1, numRuns: 15 });
});
