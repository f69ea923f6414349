import { expect, test } from "vitest";
import { ABLATIONS, ablationsNumbered } from "./ablate.ts";

test("only Tables 2 and 6 run layout, and each row of Table 6 is one of Table 2", () => {
  const [second, sixth] = Object.values(ablationsNumbered(["2", "6"]));
  const laidOut = Object.values(ABLATIONS).filter((rows) =>
    rows.some(([, change]) => change.layoutIterations),
  );
  expect(laidOut).toEqual([second, sixth]);
  expect(second).toEqual(expect.arrayContaining(sixth));
  expect(sixth.map(([, { layoutMethod }]) => layoutMethod)).toEqual(["bp", "icp", "icp", "adam"]);
});
