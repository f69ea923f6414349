import { expect, test } from "vitest";
import { evaluationTables, toCsv, toMarkdown } from "./tables.ts";

const scores = { chamfer: 0.0123, normalConsistency: 0.9, ssim: -0.25 };
const tables = evaluationTables({
  objects: [{ id: 4, name: '=1+1 | <b>"x"', status: "closed", scores }],
  mean: scores,
  scene: scores,
});

test("figures are in the paper's units: millimetres for an object, centimetres for a scene", () => {
  expect(tables.objects[0]).toEqual(["Id", "Name", "Surface", "CD (mm)", "NC (%)", "SSIM"]);
  expect(tables.objects[2]).toEqual(["mean", "", "", "12.30", "90.00", "-0.250"]);
  expect(tables.scene).toEqual([
    ["CD (cm)", "NC", "SSIM"],
    ["1.23", "0.900", "-0.250"],
  ]);
});

test("a name stays text, and a negative number stays a number", () => {
  expect(toCsv(tables.objects).split("\n")[1]).toBe(`4,"'=1+1 | <b>""x""",closed,12.30,90.00,-0.250`);
  expect(toMarkdown({ Objects: tables.objects })).toContain('| 4 | =1+1 \\| \\<b\\>"x" | closed |');
});
