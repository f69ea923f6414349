import { openAsBlob } from "node:fs";
import { TextReader, Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from "@zip.js/zip.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fullProject } from "../testing/full-project.ts";
import { tinyScene } from "../testing/tiny-scene.ts";
import {
  isProject,
  openProject,
  ProjectError,
  projectToBlob,
  readProject,
  saveProject,
} from "./project-file.ts";

const MESH = "runs/0/objects/0/mesh";
const saved = await saveProject(tinyScene());

/** The saved project with one entry's text changed, or the entry dropped. */
async function withEntry(name, change) {
  const zip = new ZipWriter(new Uint8ArrayWriter());
  for (const entry of await new ZipReader(new Uint8ArrayReader(saved)).getEntries()) {
    const bytes = new Uint8Array(await entry.arrayBuffer());
    if (entry.filename !== name) await zip.add(entry.filename, new Uint8ArrayReader(bytes));
    else if (change) await zip.add(name, new TextReader(change(new TextDecoder().decode(bytes))));
  }
  return zip.close();
}

const withManifest = (from, to) => withEntry("project.json", (text) => text.replace(from, to));

test("a scene comes back as it was, and saves to the same bytes", async () => {
  const opened = await openProject(saved);
  expect(opened).toStrictEqual(tinyScene());
  expect(await saveProject(tinyScene())).toEqual(saved);
});

test("a scene with no objects, points or floor comes back", async () => {
  const scene = { ...tinyScene(), objects: [] };
  scene.survey.room = { walls: [] };
  scene.survey.points = { positions: new Float32Array(), colors: new Uint8Array(), ids: new Uint16Array() };
  expect(await openProject(await saveProject(scene))).toStrictEqual(scene);
});

test("an array that is a view of a larger buffer saves only itself", async () => {
  const scene = tinyScene();
  scene.survey.points.ids = Uint16Array.of(9, 0, 300, 9).subarray(1, 3);
  expect(await openProject(await saveProject(scene))).toEqual(tinyScene());
});

test("runs share again what they shared, and equal arrays are stored once", async () => {
  const first = tinyScene();
  const renamed = { ...first, objects: first.objects.map((object) => ({ ...object, name: "other" })) };
  const file = await projectToBlob({ runs: [first, renamed, tinyScene()], shown: 1 });
  const { runs } = await readProject(file);
  expect(runs).toStrictEqual([first, renamed, first]);
  expect(runs[1].survey).toBe(runs[0].survey);
  expect(runs[1].objects[0].mesh).toBe(runs[0].objects[0].mesh);
  expect(await openProject(file)).toStrictEqual(renamed);
  const count = async (bytes) => (await new ZipReader(new Uint8ArrayReader(bytes)).getEntries()).length;
  expect(await count(new Uint8Array(await file.arrayBuffer()))).toBe(await count(saved));
});

test("a project is known by its content", async () => {
  expect(await isProject(new Blob([saved]))).toBe(true);
  expect(await isProject(new Blob([await withEntry("project.json")]))).toBe(false);
  expect(await isProject(new Blob(["PK, and no zip"]))).toBe(false);
});

test("a project opens without the extension that it names, and with a setting that it lacks", async () => {
  const bytes = await withManifest(/"fusion":"consensus"(.*)"steps":25,/, '"fusion":"my-rule"$1');
  expect((await openProject(bytes)).settings).toMatchObject({ fusion: "my-rule", steps: 25 });
});

test("a project with every kind of record comes back whole", async () => {
  const opened = await readProject(await projectToBlob(fullProject()));
  expect(opened).toStrictEqual(fullProject());
  expect(opened.given.models).toBe(opened.runs[1].models);
  expect(opened.corrections).toBe(opened.runs[1].corrections);
});

test("a version 1 file still opens whole", async () => {
  const opened = await readProject(
    await openAsBlob(new URL("fixtures/version-1.roomwright", import.meta.url)),
  );
  // The presets may have changed since.
  const { settings } = opened.runs[0];
  expect(settings).toMatchObject({
    preset: "paper",
    seed: 5,
    layoutIterations: 200,
    objects: { 3: { seed: 9 } },
  });
  const withoutSettings = ({ runs, ...rest }) => ({
    ...rest,
    runs: runs.map(({ settings: _, ...run }) => run),
  });
  expect(withoutSettings(opened)).toStrictEqual(withoutSettings(fullProject()));
});

test.each([
  ["an empty file", async () => new Uint8Array(), /not a Roomwright project/],
  ["another zip", () => withEntry("project.json"), /not a Roomwright project/],
  ["another program's manifest", () => withManifest("roomwright-project", "x"), /not a Roomwright project/],
  ["a newer version", () => withManifest('"version":1', '"version":99'), /newer Roomwright.*version 99/],
  ["a cut-off file", async () => saved.slice(0, saved.length / 2), /damaged: it is cut short/],
  [
    "a bad field",
    () => withManifest('"scale":2', '"scale":0'),
    /runs\.0\.objects\.0\.sceneFromObject\.scale/,
  ],
  ["a missing view", () => withManifest('"anchor":1', '"anchor":2'), /an object names a missing view/],
  ["a repeated id", () => withManifest('"id":300', '"id":3'), /share an id/],
  ["a missing array", () => withEntry(`${MESH}/colors.u8`), /objects\/0\/mesh\/colors\.u8 is missing/],
  ["a short array", () => withEntry("runs/0/survey/points/colors.u8", () => "abc"), /differ in length/],
  [
    "a short list of UVs",
    () => withEntry("runs/0/objects/1/mesh/texture/uvs.f32", () => "abcd"),
    /objects.1.mesh, its texture/,
  ],
  [
    "a stray index",
    () => withEntry(`${MESH}/indices.u32`, () => "x".repeat(12)),
    /objects.0.mesh, its triangles/,
  ],
])("%s gets a clear message", async (_, bytes, message) => {
  await expect(openProject(await bytes())).rejects.toThrow(message);
});

test("a flipped bit is reported or harmless, never a different scene", async () => {
  const flipped = fc.asyncProperty(fc.nat(saved.length - 1), fc.nat(7), async (byte, bit) => {
    const bytes = saved.slice();
    bytes[byte] ^= 1 << bit;
    const result = await openProject(bytes).catch((error) => error);
    if (!(result instanceof ProjectError)) expect(result).toEqual(tinyScene());
  });
  await fc.assert(flipped, { seed: 1, numRuns: 60 });
});
