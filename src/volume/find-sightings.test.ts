import fc from "fast-check";
import { expect, test } from "vitest";
import { boundsOf } from "../geometry/box.ts";
import { Random } from "../geometry/random.ts";
import { box } from "../procedural/parts.ts";
import { cameraAt, camerasAround, FLOOR, rendered } from "../testing/scenes.ts";
import { findSightings, MAX_OBJECTS } from "./find-sightings.ts";
import { withoutStrays } from "./without-strays.ts";

const crate = (x, id) => ({ mesh: box([0.3, 0.4, 0.3], [x, 0, 0], [0, 0, 0]), id });

test("each id gets its points, and the rectangle of its pixels in each frame that shows it", async () => {
  const stack = rendered(
    [...camerasAround([0.4, 3.5]), cameraAt([0, 1, 2], [0, 1, 5])],
    [FLOOR, crate(0.3, 65535), crate(-0.3, 7)],
  );
  const [first, second] = await findSightings(stack);
  expect([first.id, second.id]).toEqual([7, 65535]);
  expect(first.views.map(({ frame }) => frame)).toEqual([0, 1]);
  const { min, max } = boundsOf(second.points);
  expect([min[0], max[0], max[1]]).toEqual([0.15, 0.45, 0.4].map((metres) => expect.closeTo(metres, 2)));

  const { ids } = await stack.read(1);
  const pixels = boundsOf(
    [...ids.keys()].filter((i) => ids[i] === 7).flatMap((i) => [i % 96, Math.floor(i / 96), 0]),
  );
  expect(first.views[1].corner).toEqual(pixels.min.slice(0, 2));
  expect(first.views[1].size).toEqual([0, 1].map((axis) => pixels.max[axis] - pixels.min[axis] + 1));
});

test("a mask with no depth is still reported, and too many ids are refused", async () => {
  const stack = rendered(camerasAround([0]), [FLOOR]);
  const image = await stack.read(0);
  await stack.write(0, { ...image, depth: image.depth.fill(0), ids: image.ids.fill(4) });
  expect(await findSightings(stack)).toMatchObject([{ id: 4, measuredShare: 0, points: new Float32Array() }]);
  await stack.write(0, { ...image, ids: image.ids.map((_, i) => i % (MAX_OBJECTS + 2)) });
  await expect(findSightings(stack)).rejects.toThrow(/513 different ids/);
});

test("a few points on a far wall are dropped, and the object's are kept", () =>
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = new Random(seed);
      const object = Array.from({ length: 3000 }, (_, i) => (i % 3 === 1 ? 0 : random.next()));
      const wall = Array.from({ length: 30 }, () => random.between(3, 400));
      expect(withoutStrays(Float32Array.from([...wall, ...object]))).toEqual(Float32Array.from(object));
    }),
    { seed: 1, numRuns: 10 },
  ));
