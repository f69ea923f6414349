import { max, min } from "d3-array";
import { expect, test } from "vitest";
import { checkCapture } from "../capture/check/check-capture.ts";
import { mat4, transformPoints } from "../geometry/transform.ts";
import { block, orbit, photograph } from "../testing/box-room.ts";
import { CAPTURE_FROM_ROOM, captureOf, FURNISHED, furnishedImages } from "../testing/furnished-capture.ts";
import { gpu, scope } from "../testing/gpu.ts";
import { glimpse } from "./glimpse.ts";
import { withOptions } from "./import-capture.ts";
import { Run } from "./run.ts";
import { PRESETS } from "./settings.ts";
import { surveyCapture } from "./survey-capture.ts";

async function surveyed(images, options = {}) {
  const capture = withOptions(await checkCapture(captureOf(images)), options);
  return surveyCapture(new Run({ gpu, capture, settings: PRESETS.best }), scope);
}
const heightOf = ({ points: { positions, ids } }, id) =>
  max(ids, (own, i) => (own === id ? positions[i * 3 + 1] : undefined));

test("a sound capture keeps its depth and poses, and its up is reported", async () => {
  const images = await furnishedImages(scope, 8);
  const { survey, stack } = await surveyed(images);
  expect(survey.notes).toEqual([]);
  expect(survey.summary).toMatchObject({
    up: [0, 0, 1].map((value) => expect.closeTo(value)),
    badPoses: [],
    blurred: [],
  });
  const { depth } = await stack.read(3);
  expect(depth.filter((z, i) => z === images[3].depth[i]).length).toBeGreaterThan(0.99 * depth.length);
});

test("a passer-by is erased to the feet, and what stands still is not", async () => {
  const images = await furnishedImages(scope, 12);
  const poses = orbit(12, 150);
  for (const [frame, x] of [
    [4, -0.9],
    [5, -0.4],
    [6, 0.2],
  ]) {
    const person = block([0.4, 1.7, 0.25], [x, 0, 0.7]);
    images[frame] = await photograph(scope, [...FURNISHED, person], [poses[frame]], CAPTURE_FROM_ROOM).read(
      0,
    );
  }
  const { survey, stack, sightings } = await surveyed(
    images.map((image) => ({ ...image, ids: image.ids.map((id) => id % 3) })),
  );
  expect(survey.notes).toEqual([expect.stringContaining("erased from 3 frames")]);
  expect(sightings.map(({ id }) => id)).toEqual([1, 2]);
  for (const frame of [4, 5, 6]) {
    const { depth } = await stack.read(frame);
    const keptShare = (isPerson) => {
      const pixels = [...depth.keys()].filter((i) => (images[frame].ids[i] === 3) === isPerson);
      return pixels.filter((i) => depth[i] > 0).length / pixels.length;
    };
    expect(keptShare(true)).toBeLessThan(0.02);
    expect(keptShare(false)).toBeGreaterThan(0.97);
  }
});

test("a known length scales the scene, and a crop box stays in the poses' own coordinates", async () => {
  const crop = { min: [-0.1, -1.9, 1.9], max: [1.9, -0.7, 3.5] };
  const options = { knownLength: [0.75, 1.5], crop, up: [0, 0, 5] };
  const { survey, sightings } = await surveyed(await furnishedImages(scope, 8), options);
  expect(sightings.map(({ id }) => id)).toEqual([1]);
  expect(heightOf(survey, 1)).toBeCloseTo(1.5, 1);
  expect(survey.summary).toMatchObject({ options, poseScale: 2 });
  const xs = transformPoints(survey.points.positions, mat4.inverse(survey.sceneFromCapture)).filter(
    (_, i) => i % 3 === 0,
  );
  expect([min(xs), max(xs)]).toEqual([expect.closeTo(-0.2, 1), expect.closeTo(3.8, 1)]);
});

test("a range cuts far depth, and one that leaves nothing is an error", async () => {
  const images = await furnishedImages(scope, 8);
  const { stack } = await surveyed(images, { range: 2.5 });
  expect(max((await stack.read(0)).depth)).toBeCloseTo(2.5, 1);
  await expect(surveyed(images, { range: 0.1 })).rejects.toThrow("Nothing was measured within the range");
});

test("the first picture reads a few frames, and stands upright", async () => {
  const images = await furnishedImages(scope, 8);
  const { views, sceneFromCapture, points } = await glimpse(captureOf(Array(20).fill(images).flat()));
  expect(views).toHaveLength(6);
  expect(sceneFromCapture[9]).toBeGreaterThan(0.999);
  expect(points.positions.length).toBe(points.colors.length);
});
