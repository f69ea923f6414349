import { readdir, readFile } from "node:fs/promises";
import { NodeIO } from "@gltf-transform/core";
import { beforeAll, expect, test } from "vitest";
import { openProject } from "../project/project-file.ts";
import { at, expectFailure, put, roomwright, succeed, textAt } from "../testing/command.ts";
import { putCrates, QUICK } from "../testing/command-inputs.ts";

beforeAll(() => putCrates("crate"));

test("reconstruct writes the scene, the report and the project, and replaces them only when told to", async () => {
  await put("result", { "report.json": "earlier" });
  const args = "reconstruct crate --out result --seed 7 --fusion anchor-only --up z --range 6".split(" ");
  expectFailure(await roomwright(args), /report\.json already exists.*--overwrite/);
  expect(await roomwright([...args, "--overwrite"])).toMatchObject({
    code: 0,
    stderr: "",
    stdout: expect.stringMatching(
      /^Checking.*1\/6 .*Capture: frames used 4; .*up \+Z; agreement \d+%.*ghost.*Wrote 1 object /s,
    ),
  });
  expect(await readdir(at("result"))).toEqual(["report.json", "scene.glb", "scene.roomwright"]);
  const report = JSON.parse(await readFile(at("result/report.json"), "utf8"));
  expect(report.settings).toMatchObject({ preset: "best", seed: 7, fusion: "anchor-only" });
  expect(report.capture).toMatchObject({
    frames: 4,
    depthUnitsPerMetre: 1000,
    options: { up: [0, 0, 1], range: 6 },
  });
  expect(report.sceneFromCapture[1]).toEqual([0, 0, 1, 0].map((value) => expect.closeTo(value)));
  expect(report.objects).toMatchObject([
    { id: 1, name: "crate", anchor: expect.any(Number) },
    { id: 2, leftOut: expect.any(String) },
  ]);
  const nodes = (await new NodeIO().read(at("result/scene.glb"))).getRoot().listNodes();
  expect(nodes.map((node) => node.getName())).toContain("object-1-crate");
  const project = await openProject(await readFile(at("result/scene.roomwright")));
  expect([project.objects.length, project.survey.summary.options.range]).toEqual([1, 6]);
});

test("the same command again changes nothing, and another is refused", async () => {
  const before = await textAt("result/report.json");
  expect(await succeed("reconstruct crate --out result --settings result/scene.roomwright")).toMatch(
    /holds this result already/,
  );
  expectFailure(
    await roomwright("reconstruct crate --out result --settings result/report.json --seed 8"),
    /other settings.*--overwrite/,
  );
  expect(await textAt("result/report.json")).toBe(before);
});

test("evaluate scores a project, with its capture or alone, as it does its GLB", async () => {
  await succeed("evaluate crate --out scores --truth result/scene.glb --result result/scene.roomwright");
  await succeed("evaluate result/scene.roomwright --out alone --truth result/scene.glb");
  for (const folder of ["scores", "alone"])
    expect(await textAt(folder, "metrics.csv")).toMatch(/^Id,Name,Surface,CD \(mm\).*\n1,\w*,closed,0\.00,/);
});

test("--overwrite leaves no file of the earlier result, and all of the user's", async () => {
  await put("again", { "notes.txt": "mine" });
  await succeed(`reconstruct crate --out again --trace 1 --formats obj ${QUICK}`);
  expect(await readdir(at("again"))).toEqual(expect.arrayContaining(["fusion-1.npz", "scene-obj"]));
  expect(
    (await openProject(await readFile(at("again/scene.roomwright")))).objects[0].trace.stages,
  ).toHaveLength(2);
  await succeed(`reconstruct crate --out again --overwrite ${QUICK}`);
  expect(await readdir(at("again"))).toEqual(["notes.txt", "report.json", "scene.glb", "scene.roomwright"]);
});
