import { expect, test } from "vitest";
import { tinyScene } from "../../testing/tiny-scene.ts";
import { cropOnView, readCaptureForm } from "./read-capture-form.ts";

function read(fields, survey) {
  const form = new FormData();
  for (const [name, values] of Object.entries(fields))
    for (const value of values) form.append(name, `${value}`);
  return readCaptureForm(form, survey);
}
const surveyWith = (options, poseScale = 1) => ({ ...tinyScene().survey, summary: { options, poseScale } });

test("empty fields set nothing, and half-filled ones are refused", () => {
  expect(read({ intrinsics: ["", "", "", ""], range: [""], up: [""] })).toEqual({});
  expect(read({ intrinsics: [500, 500, 0, 240], up: ["-Y"] })).toEqual({
    intrinsics: [500, 500, 0, 240],
    up: [0, -1, 0],
  });
  expect(() => read({ intrinsics: [500, 500, "", 240] })).toThrow("all of fx");
  expect(() => read({ cropMin: [0, 0, 0], cropMax: [1, 0, 1] }, surveyWith({}))).toThrow("crop box");
});

test("a second known length is measured in the scaled scene", () => {
  expect(read({ knownLength: [3, 4] }, surveyWith({ knownLength: [1, 2] }, 2)).knownLength).toEqual([1.5, 4]);
});

test("a crop box stays on the same things when the scene is scaled", () => {
  const box = { min: [0, 1.5, -1], max: [1, 2.5, 1] };
  const { crop } = read({ cropMin: box.min, cropMax: box.max }, surveyWith({}));
  expect(cropOnView(surveyWith({ crop }))).toEqual(box);
  expect(cropOnView(surveyWith({ crop }, 2))).toEqual({ min: [0, 1.5, -2], max: [2, 3.5, 2] });
});
