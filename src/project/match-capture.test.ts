import { expect, test } from "vitest";
import { checkCapture } from "../capture/check/check-capture.ts";
import { mat4 } from "../geometry/transform.ts";
import { withOptions } from "../pipeline/import-capture.ts";
import { Run } from "../pipeline/run.ts";
import { PRESETS } from "../pipeline/settings.ts";
import { surveyCapture } from "../pipeline/survey-capture.ts";
import { captureOf, furnishedImages } from "../testing/furnished-capture.ts";
import { gpu, scope } from "../testing/gpu.ts";
import { mismatchOf } from "./match-capture.ts";

const capture = await checkCapture(captureOf(await furnishedImages(scope, 6)));
const scaled = withOptions(capture, { knownLength: [1, 1.5] });
const { survey } = await surveyCapture(new Run({ gpu, capture: scaled, settings: PRESETS.best }), scope);

const withFrames = (change) => ({ ...capture, frames: capture.frames.map(change) });
const withColors = (change) =>
  withFrames((frame) => ({
    ...frame,
    load: (pixels) => frame.load(pixels).then((image) => ({ ...image, color: change(image.color) })),
  }));

test("a survey knows its capture, though it was scaled, set upright and exposed anew", async () => {
  expect(await mismatchOf(survey, capture)).toBeUndefined();
  const darker = withColors((color) => color.map((value) => value * 0.7));
  expect(await mismatchOf(survey, darker)).toBeUndefined();
});

test.each([
  ["a frame fewer", { ...capture, frames: capture.frames.slice(1) }, /has 5 usable frames.* had 6/],
  ["other names", withFrames((frame) => ({ ...frame, name: `x${frame.name}` })), /lacks the frame 0/],
  [
    "poses solved in another frame",
    withFrames((frame) => ({
      ...frame,
      worldFromCamera: mat4.multiply(mat4.rotationY(1), frame.worldFromCamera),
    })),
    /cameras stand elsewhere/,
  ],
  [
    "other pictures from the same path",
    withColors((color) => color.toReversed()),
    /pictures show something else/,
  ],
])("%s is another capture", async (_, other, message) => {
  expect(await mismatchOf(survey, other)).toMatch(message);
});
