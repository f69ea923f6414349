import fc from "fast-check";
import { expect, test } from "vitest";
import { boundsOf, boxSize } from "../geometry/box.ts";
import { Random } from "../geometry/random.ts";
import { FURNITURE } from "./furniture.ts";

test.each(Object.keys(FURNITURE))(
  "a %s stands on the floor, fits in a room, and is fixed by its seed",
  (kind) =>
    fc.assert(
      fc.property(fc.nat(), (seed) => {
        const [mesh, again] = [0, 1].map(() => FURNITURE[kind](new Random(seed)));
        const bounds = boundsOf(mesh.positions);
        expect(Math.abs(bounds.min[1])).toBeLessThan(0.03);
        expect(Math.max(...boxSize(bounds))).toBeLessThan(3);
        expect(boundsOf(again.positions)).toEqual(bounds);
      }),
      { seed: 1, numRuns: 10 },
    ),
);
