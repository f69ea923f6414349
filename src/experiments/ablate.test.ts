import { expect, test } from "vitest";
import myIdeas from "../../docs/examples/my-ideas.js";
import { defineFusionRule, defineLossTerm, defineSelector } from "../index.ts";
import { ablations, ablationsNamed } from "./ablate.ts";

test("only Tables 2 and 6 run layout, and each row of Table 6 is one of Table 2", () => {
  const [second, sixth] = Object.values(ablationsNamed(["2", "6"]));
  const laidOut = Object.values(ablations()).filter((rows) =>
    rows.some(([, change]) => change.layoutIterations),
  );
  expect(laidOut).toEqual([second, sixth]);
  expect(second).toEqual(expect.arrayContaining(sixth));
  expect(sixth.map(([, { layoutMethod }]) => layoutMethod)).toEqual(["bp", "icp", "icp", "adam"]);
});

test("each of an extension's ideas gets a row beside the paper's method", () => {
  expect(() => ablationsNamed(["extensions"])).toThrow(/no table extensions/);
  myIdeas({ defineFusionRule, defineSelector, defineLossTerm });
  const [generating, laidOut] = Object.values(ablationsNamed(["extensions"]));
  expect(generating.map(([, change]) => change)).toEqual([
    {},
    { fusion: "witnesses" },
    { selection: "nearest" },
  ]);
  expect(laidOut.map(([, { layoutMethod, lossWeights }]) => [layoutMethod, lossWeights?.height])).toEqual([
    ["adam", undefined],
    ["gauss-newton", undefined],
    ["adam", 1000],
    ["gauss-newton", 1000],
  ]);
});
