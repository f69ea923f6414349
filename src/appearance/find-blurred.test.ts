import { deviation, mean, range } from "d3-array";
import { expect, test } from "vitest";
import { mergeMeshes } from "../geometry/mesh.ts";
import { Random } from "../geometry/random.ts";
import { sampleSurface } from "../geometry/sample-surface.ts";
import { mat4 } from "../geometry/transform.ts";
import { box } from "../procedural/parts.ts";
import { weighPixels } from "../surface/measurements.ts";
import { scope } from "../testing/gpu.ts";
import { observed } from "../testing/subjects.ts";
import { bakeTexture } from "./bake-texture.ts";
import { findBlurred } from "./find-blurred.ts";
import { unwrap } from "./unwrap.ts";

const stripes = mergeMeshes(
  range(12).map((i) => box([0.05, 0.4, 0.4], [i * 0.05 - 0.275, 0, 0], [0, i % 2 ? 250 : 20, 0])),
);

test("a smeared frame is found, and colours only what no other frame saw", async () => {
  const subject = await observed(stripes, [-0.6, -0.5, 0, 0.5, 0.6]);
  const { stack, points } = subject;
  expect(await findBlurred(stack, points, 1.7)).toEqual([]);
  const image = await stack.read(2);
  const color = image.color.map((value, i) =>
    i % 4 === 1 ? mean(range(-4, 5), (x) => image.color[i + 4 * x]) : value,
  );
  await stack.write(2, { ...image, color });
  expect(await findBlurred(stack, points, 1.7)).toEqual([2]);

  const front = async (blurred, views = subject.views) => {
    stack.blurred = new Set(blurred);
    const atlas = unwrap(
      { ...box([0.6, 0.4, 0.4], [0, 0, 0], [0, 0, 0]), measured: new Uint8Array(24) },
      0.005,
    );
    const options = {
      subject: { ...subject, views },
      measurements: weighPixels(scope, stack),
      worldFromMesh: mat4.identity(),
      band: 0.01,
    };
    const { positions, colors } = sampleSurface(await bakeTexture(atlas, options), 3000, new Random(0));
    return colors.filter((_, i) => i % 3 === 1 && positions[i + 1] > 0.1999);
  };
  const sharpAlone = deviation(
    await front(
      [],
      subject.views.filter(({ frame }) => frame !== 2),
    ),
  );
  expect(deviation(await front([]))).toBeLessThan(0.85 * sharpAlone);
  expect(deviation(await front([2]))).toBeGreaterThan(0.99 * sharpAlone);
  expect(mean(await front([2], [subject.views[2]]))).toBeGreaterThan(100);
});
