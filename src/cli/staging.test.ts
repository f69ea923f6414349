import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { afterEach, expect, test, vi } from "vitest";
import { temporaryFolder } from "../testing/temporary-folder.ts";
import { writeAllOrNothing } from "./out-folder.ts";
import { tidyUp } from "./staging.ts";

/** When its steps run out, the next change to the disk never happens, and never returns. */
const life = vi.hoisted(() => ({ steps: Number.POSITIVE_INFINITY, onDeath() {} }));

vi.mock("node:timers/promises", () => ({ setTimeout: async () => {} }));
vi.mock("node:fs/promises", async (original) => {
  const fs = await original();
  const mortal = (name) => [
    name,
    (...args) => (life.steps-- === 0 ? new Promise(life.onDeath) : fs[name](...args)),
  ];
  return { ...fs, ...Object.fromEntries(["mkdir", "mkdtemp", "rename", "rm", "writeFile"].map(mortal)) };
});

const at = await temporaryFolder();
const OLD = { "extra.zip": "old", "meshes/old.obj": "old", "report.json": "old", "scene.glb": "old" };
const NEW = { "meshes/new.obj": "new", "report.json": "new", "scene.glb": "new" };
const MINE = { "notes.txt": "mine" };

function put(path, files, overwrite = false) {
  const names = ["extra.zip", "meshes", "report.json", "scene.glb"];
  return writeAllOrNothing({ path, names, overwrite }, async (write) => {
    for (const [name, text] of Object.entries(files)) await write(name, text);
  });
}

async function filesIn(folder) {
  const files = {};
  for (const name of existsSync(folder) ? await readdir(folder, { recursive: true }) : [])
    if (name !== "meshes")
      files[name.replaceAll("\\", "/")] = await readFile(`${folder}/${name}`, "utf8").catch(() => "folder");
  return files;
}

function takeAllForDead() {
  vi.spyOn(process, "kill").mockImplementation(() => {
    throw Object.assign(new Error(), { code: "ESRCH" });
  });
}

/** Kills a writer at each of its steps in turn, and gives what each left, at once and after the next command has tidied up. */
async function killedAtEveryStep(name, before) {
  takeAllForDead();
  const left = [];
  for (let steps = 0, died = true; died; steps++) {
    const folder = at(`${name} ${steps}`, "out");
    await mkdir(at(`${name} ${steps}`));
    if (before) await put(folder, before);
    died = await new Promise((end) => {
      Object.assign(life, { steps, onDeath: () => end(true) });
      put(folder, NEW, true).then(() => end(false));
    });
    life.steps = Number.POSITIVE_INFINITY;
    const visible = Object.entries(await filesIn(folder)).filter(([path]) => !path.startsWith("."));
    await tidyUp(folder);
    left.push({ atOnce: Object.fromEntries(visible), tidied: await filesIn(folder) });
    expect((await readdir(at(`${name} ${steps}`))).filter((entry) => entry !== "out")).toEqual([]);
  }
  return left;
}

afterEach(() => vi.restoreAllMocks());

test("a new folder is whole or absent, wherever its writer is killed", async () => {
  const left = await killedAtEveryStep("new");
  for (const { atOnce } of left) expect([{}, NEW]).toContainEqual(atOnce);
  expect([left[0].tidied, left.at(-1).tidied]).toEqual([{}, NEW]);
});

test("a replaced result is the old or the new, and its report never stands beside a part", async () => {
  const wholes = [OLD, NEW].map((files) => ({ ...files, ...MINE }));
  const left = await killedAtEveryStep("replaced", wholes[0]);
  for (const { atOnce, tidied } of left) {
    expect(wholes).toContainEqual(tidied);
    if (atOnce["report.json"]) expect(wholes).toContainEqual(atOnce);
  }
  expect([left[0].tidied, left.at(-1).tidied]).toEqual(wholes);
  expect(left.some(({ atOnce }) => !atOnce["report.json"])).toBe(true);
});

test("a file that was not foreseen, or came during the work, is not replaced either", async () => {
  const work = writeAllOrNothing({ path: at("busy"), names: [] }, async (write) => {
    await write("graph.onnx", "new");
    await mkdir(at("busy"));
    await writeFile(at("busy/graph.onnx"), "mine");
  });
  await expect(work).rejects.toThrow(/graph\.onnx already exists/);
  expect(await filesIn(at("busy"))).toEqual({ "graph.onnx": "mine" });
});

test("tidying up leaves a living writer's work alone", async () => {
  await writeAllOrNothing({ path: at("living"), names: [] }, async (write) => {
    await write("first", "1");
    await tidyUp(at("living"));
    await write("second", "2");
  });
  expect(await filesIn(at("living"))).toEqual({ first: "1", second: "2" });
});

test("a result that lost a file while it was unfinished does not appear", async () => {
  const work = writeAllOrNothing({ path: at("robbed"), names: [] }, async (write) => {
    await write("first", "1");
    takeAllForDead();
    await tidyUp(at("robbed"));
    await write("second", "2");
  });
  await expect(work).rejects.toThrow(/Cannot write/);
  expect(existsSync(at("robbed"))).toBe(false);
});
