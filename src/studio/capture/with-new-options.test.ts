import { expect, test } from "vitest";
import { withNewOptions } from "./with-new-options.ts";

test("corrections last through new options, but not to other masks or another capture of the folder", () => {
  const source = { name: "scans", options: { folder: "a" }, corrections: { names: { 1: "sofa" } } };
  const kept = (options) => withNewOptions(source, options).corrections;
  expect(kept({ folder: "a", range: 3 })).toBe(source.corrections);
  expect([kept({ folder: "b" }), kept({ folder: "a", masks: {} })]).toEqual([undefined, undefined]);
});
