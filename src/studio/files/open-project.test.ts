import { expect, test } from "vitest";
import { saveProject } from "../../project/project-file.ts";
import { tinyScene } from "../../testing/tiny-scene.ts";
import { openProjectAmong } from "./open-project.ts";
import { named } from "./picked-files.ts";

const bytes = await saveProject(tinyScene());
const open = (...paths) => openProjectAmong(named(paths.map((path) => ({ path, file: new Blob([bytes]) }))));

test.each(["room.roomwright", "ROOM.ROOMWRIGHT", "download", "room.roomwright.zip"])(
  "%s opens as a project",
  async (name) => {
    expect(await open(name)).toEqual({ project: { runs: [tinyScene()], shown: 0 } });
  },
);

test("a folder dropped with a project is its capture", async () => {
  const { project, beside } = await open("room/transforms.json", "room.roomwright", "room/images/0.png");
  expect(project.runs).toHaveLength(1);
  expect(beside).toMatchObject({
    name: "room",
    files: [{ path: "transforms.json" }, { path: "images/0.png" }],
  });
});

test("a project inside a capture's folder is passed over, and two are refused", async () => {
  expect(await open("room/transforms.json", "room/scene.roomwright")).toEqual({});
  await expect(open("a.roomwright", "b.roomwright")).rejects.toThrow("several projects");
});
