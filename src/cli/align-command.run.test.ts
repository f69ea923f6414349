import { readdir, readFile } from "node:fs/promises";
import { getBounds, NodeIO } from "@gltf-transform/core";
import { beforeAll, expect, test } from "vitest";
import { openProject } from "../project/project-file.ts";
import { at, roomwright } from "../testing/command.ts";
import { putCrateModel, putCrates } from "../testing/command-inputs.ts";

beforeAll(() => Promise.all([putCrates("crate"), putCrateModel("models")]));

test("align places an OBJ in millimetres with its material, and views writes what a generator needs", async () => {
  const run = await roomwright([
    "align",
    "crate",
    "models/box.obj",
    "--assign",
    "box.obj=1",
    "--out",
    "aligned",
  ]);
  expect(run).toMatchObject({
    code: 0,
    stderr: "",
    stdout: expect.stringMatching(/4\/4 .*\nCapture: .*\nWrote 1 object /),
  });
  const [node] = (await new NodeIO().read(at("aligned/scene.glb"))).getRoot().listNodes();
  expect(node.getName()).toBe("object-1-crate");
  const { min, max } = getBounds(node);
  expect([min[1], max[1], max[0] - min[0]]).toEqual([0, 0.6, 0.7].map((value) => expect.closeTo(value, 2)));
  expect(node.getMesh().listPrimitives()[0].getMaterial().getBaseColorFactor()).toEqual(
    [1, 0, 0, 1].map((value) => expect.closeTo(value)),
  );
  expect((await openProject(await readFile(at("aligned/scene.roomwright")))).objects).toHaveLength(1);

  expect(await roomwright(["views", "crate", "--out", "aligned"])).toMatchObject({ code: 0, stderr: "" });
  expect(await readdir(at("aligned/views/object-1-crate/anchor"))).toEqual([
    "camera.json",
    "cut-out.png",
    "image.png",
    "mask.png",
    "points.npy",
  ]);
});
