import { readdir, readFile } from "node:fs/promises";
import { beforeAll, expect, test } from "vitest";
import { at, roomwright } from "../testing/command.ts";
import { putCrateModel } from "../testing/command-inputs.ts";
import { openCapturePath } from "./open-capture-path.ts";

beforeAll(() => putCrateModel("models"));

test("explore maps a world in its own unit, and what it recorded is a capture", {
  tags: "long",
}, async () => {
  const flags = "--unit 0.005 --frames 6 --size 64x36 --start -0.5,1,0 --out explored".split(" ");
  expect(await roomwright(["explore", "models/box.obj", ...flags])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Coverage at 5 cm"),
  });
  expect(await readdir(at("explored"))).toEqual(["capture", "map.ply", "planes.json", "report.json"]);
  const { trajectory } = JSON.parse(await readFile(at("explored/report.json"), "utf8"));
  expect([trajectory.length, ...trajectory[0].map((row) => row[3])]).toEqual([6, -0.5, 1, 0, 1]);
  expect((await openCapturePath(at("explored/capture"))).frames).toHaveLength(2);
});
