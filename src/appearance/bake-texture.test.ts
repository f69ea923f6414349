import { deviation, mean } from "d3-array";
import { expect, test } from "vitest";
import { loadFrames } from "../capture/load-frames.ts";
import { mergeMeshes } from "../geometry/mesh.ts";
import { Random } from "../geometry/random.ts";
import { sampleSurface } from "../geometry/sample-surface.ts";
import { mat4 } from "../geometry/transform.ts";
import { box } from "../procedural/parts.ts";
import { weighPixels } from "../surface/measurements.ts";
import { greyPng, nativeFiles, openFiles } from "../testing/capture-files.ts";
import { scope } from "../testing/gpu.ts";
import { ALL_ROUND, generatedInBlue, observed } from "../testing/subjects.ts";
import { bakeTexture } from "./bake-texture.ts";
import { evenExposure } from "./even-exposure.ts";
import { unwrap } from "./unwrap.ts";

const plain = box([0.6, 0.4, 0.4], [0, 0, 0], [0, 0, 0]);
const halves = mergeMeshes([
  box([0.3, 0.4, 0.4], [-0.15, 0, 0], [220, 30, 30]),
  box([0.3, 0.4, 0.4], [0.15, 0, 0], [30, 220, 30]),
]);

test("a box of twelve triangles takes the frames' pattern where they saw it, and the pack's colour where not", async () => {
  const subject = await observed(halves, [-0.2, 0, 0.2]);
  const options = {
    subject,
    measurements: weighPixels(scope, subject.stack),
    worldFromMesh: mat4.identity(),
    band: 0.01,
  };
  const atlas = unwrap({ ...plain, measured: new Uint8Array(24) }, 0.005);
  const { positions, colors } = sampleSurface(
    await bakeTexture(atlas, { ...options, field: generatedInBlue(plain).field }),
    4000,
    new Random(0),
  );
  const strongestChannels = (isWithin) => {
    const samples = [...Array(4000).keys()].filter((i) => isWithin(...positions.subarray(i * 3, i * 3 + 3)));
    return [
      ...new Set(
        samples.map(
          (i) =>
            "rgb"[colors.subarray(i * 3, i * 3 + 3).indexOf(Math.max(...colors.subarray(i * 3, i * 3 + 3)))],
        ),
      ),
    ];
  };
  expect(strongestChannels((x, _y, z) => z > 0.199999 && x < -0.02)).toEqual(["r"]);
  expect(strongestChannels((x, _y, z) => z > 0.199999 && x > 0.02)).toEqual(["g"]);
  expect(strongestChannels((_x, y, z) => z < -0.199 && y < 0.35)).toEqual(["b"]);
});

test("stripes finer than the depth's pixels come from the sharper photo", async () => {
  const stripes = greyPng((x) => (x % 4 < 2 ? 250 : 10), 8, 64, 48);
  const capture = await openFiles({ ...nativeFiles(1), "images/0.png": stripes });
  const contrast = async (photos) => {
    const { stack } = await loadFrames(scope, capture, { photos });
    const subject = { id: 0, stack, views: [{ frame: 0 }] };
    const wall = { ...box([0.4, 0.3, 0.1], [0, -0.15, -1.05], [0, 0, 0]), measured: new Uint8Array(24) };
    const options = {
      subject,
      measurements: weighPixels(scope, stack),
      worldFromMesh: mat4.identity(),
      band: 0.01,
    };
    const { positions, colors } = sampleSurface(
      await bakeTexture(unwrap(wall, 0.005), options),
      2000,
      new Random(0),
    );
    return deviation(colors.filter((_, i) => i % 3 === 2 && positions[i] > -1.0001));
  };
  expect(await contrast(false)).toBeLessThan(10);
  expect(await contrast(true)).toBeGreaterThan(70);
});

test("a frame that was dimmer and bluer than the rest is brought in line", async () => {
  const { stack, points } = await observed(box([0.6, 0.4, 0.4], [0, 0, 0], [200, 150, 100]), ALL_ROUND);
  const [before, other] = [await stack.read(2), await stack.read(5)];
  await stack.write(2, {
    ...before,
    color: before.color.map((value, i) => value * [0.7, 0.8, 0.95, 1][i % 4]),
  });
  await evenExposure(stack, points);
  const error = async (frame, { color }) =>
    mean((await stack.read(frame)).color, (value, i) => Math.abs(value - color[i]));
  expect(await error(2, before)).toBeLessThan(1.5);
  expect(await error(5, other)).toBeLessThan(1);
});
