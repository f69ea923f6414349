import { expect, test } from "vitest";
import { tinyScene } from "../testing/tiny-scene.ts";
import { reportOf } from "./report.ts";

test("views are reported as the capture's frames, the matrix as rows, and what was left out with its reason", () => {
  const report = reportOf(tinyScene());
  expect(report.sceneFromCapture[1]).toEqual([0, 1, 0, 1.5]);
  expect(report.objects).toEqual([
    { id: 3, name: "stool", anchor: 2, helpers: [0] },
    { id: 7, name: "mirror", anchor: null, helpers: [], leftOut: "No frame measured its depth." },
    { id: 300, name: "", anchor: 0, helpers: [] },
  ]);
});
