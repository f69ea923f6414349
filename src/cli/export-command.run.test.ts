import { readdir } from "node:fs/promises";
import { expect, test } from "vitest";
import { saveProject } from "../project/project-file.ts";
import { at, expectFailure, put, roomwright, succeed, textAt } from "../testing/command.ts";
import { tinyScene } from "../testing/tiny-scene.ts";

const far = { ...tinyScene(), shell: undefined, objects: tinyScene().objects.slice(0, 1) };
far.objects[0].sceneFromObject = { rotation: [0, 0, 0, 1], scale: 0.1, translation: [3000, 0, 0] };
await put(".", { "a.roomwright": await saveProject(tinyScene()), "far.roomwright": await saveProject(far) });

test("it writes the formats that are asked for, with the physics that is chosen", async () => {
  const physics = "--mass 3=4.5 --friction 3=0.2 --friction 0.9 --fixed 300";
  expect(await succeed(`export a.roomwright --format mjcf,GLB --format usdz ${physics} --out all`)).toContain(
    "Note: Fixed in place (as chosen): object 300.",
  );
  expect(await readdir(at("all"))).toEqual(["scene-mjcf", "scene.glb", "scene.usdz"]);
  expect(JSON.parse(await textAt("all/scene-mjcf/bodies.json"))).toMatchObject([
    { id: 3, mass: 4.5, friction: 0.2, fixed: false },
    { id: 300, friction: 0.9, fixed: true },
  ]);
  await succeed("export a.roomwright --format obj --each --out all");
  expect(await readdir(at("all"))).toContain("object-300-obj");
});

test("an export that is refused or fails half way leaves the earlier one", async () => {
  await put("kept", { "scene.glb": "earlier" });
  const attempt = (line) => roomwright(`export far.roomwright --out kept --format ${line}`);
  expectFailure(await attempt("glb"), /--overwrite/);
  expectFailure(await attempt("glb,spz --overwrite"), /SPZ holds nothing farther/);
  expectFailure(await attempt("mjcf --mass 4=1"), /no object 4. It has 3/);
  expectFailure(await attempt("mjcf --mass 3=0"), /from 0.001 to 100000/);
  expect([await readdir(at("kept")), await textAt("kept/scene.glb")]).toEqual([["scene.glb"], "earlier"]);
});
