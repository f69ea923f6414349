import { expect, test } from "vitest";
import { mat4 } from "../geometry/transform.ts";
import { photograph, ROOM } from "../testing/box-room.ts";
import { scope } from "../testing/gpu.ts";
import { fillPinholes } from "./fill-pinholes.ts";

test("a mesh of one-pixel gaps is filled, and a real hole is not", async () => {
  const stack = photograph(scope, [ROOM], [mat4.translation([0, 1.3, 1.5])]);
  const image = await stack.read(0);
  const isHole = (i) => Math.hypot((i % 200) - 100, Math.floor(i / 200) - 75) < 10;
  await stack.write(0, {
    ...image,
    depth: image.depth.map((depth, i) =>
      isHole(i) || i % 4 === 1 || Math.floor(i / 200) % 4 === 1 ? 0 : depth,
    ),
  });
  await fillPinholes(stack);
  const { depth } = await stack.read(0);
  expect([depth[21 * 200 + 21], depth[21 * 200 + 22], depth[22 * 200 + 21], depth[75 * 200 + 100]]).toEqual([
    1, 1, 1, 0,
  ]);
});
