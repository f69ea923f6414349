import { expect, test } from "vitest";
import { isDataSetTable, sumUpAblations, sumUpEvaluations } from "./data-set-tables.ts";
import { toCsv, toMarkdown } from "./tables.ts";

const evaluation = (chamfer, ...statuses) => ({
  objects: statuses.map((status) => ({ status })),
  mean: { chamfer },
});

test("the mean is over the scenes that are done, and says how many those are", () => {
  const { flat } = sumUpEvaluations([
    { name: "a", result: evaluation(0.01, "closed", "missing", "open") },
    { name: "b", problem: "No depth." },
    { name: "c" },
    { name: "d", result: evaluation(0.03, "closed") },
  ]);
  expect(flat).toEqual([
    ["Scene", "Status", "Objects", "Missing", "CD (mm)", "Problem"],
    ["a", "done", "3", "1", "10.00", ""],
    ["b", "failed", "", "", "", "No depth."],
    ["c", "waiting", "", "", "", ""],
    ["d", "done", "1", "0", "30.00", ""],
    ["mean", "2 of 4", "", "", "20.00", ""],
  ]);
});

test("ablations are averaged row by row", () => {
  const row = (variant, chamfer) => ({
    experiment: "Table 3",
    variant,
    scoredAs: "objects",
    scores: { chamfer },
    modelPasses: 4,
    seconds: 1,
  });
  const { flat, tables } = sumUpAblations([
    { name: "a", result: { rows: [row("A", 0.01), row("B", 0.02)] } },
    { name: "b", problem: "No depth." },
    { name: "c", result: { rows: [row("A", 0.03), row("B", 0.06)] } },
  ]);
  expect(tables["Table 3"].map(([variant, , chamfer]) => `${variant} ${chamfer}`)).toEqual([
    "Variant CD (mm)",
    "A 20.00",
    "B 40.00",
  ]);
  expect(
    flat
      .slice(1)
      .map(([scene, status]) => `${scene} ${status}`)
      .join(),
  ).toBe("a done,a done,b failed,c done,c done,mean 2 of 3,mean 2 of 3");
  expect([toCsv(flat), toMarkdown(tables), "Id,Name"].map(isDataSetTable)).toEqual([true, true, false]);
});
