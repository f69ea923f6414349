import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { getBounds, NodeIO } from "@gltf-transform/core";
import { median } from "d3-array";
import { build } from "vite";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { writeNative } from "../capture/write-native.ts";
import { mat4 } from "../geometry/transform.ts";
import { openProject } from "../project/project-file.ts";
import { block, FLOOR, orbit, photograph } from "../testing/box-room.ts";
import { nativeFiles, summarise, zipOf } from "../testing/capture-files.ts";
import { picturesOf, redAsInverseDepth } from "../testing/depth-networks.ts";
import { furnishedImages } from "../testing/furnished-capture.ts";
import { scope } from "../testing/gpu.ts";
import { mockHub } from "../testing/mock-hub.ts";
import { openCapturePath } from "./open-capture-path.ts";
import { softwareDrivers } from "./software-drivers.ts";

const ROOT = resolve(import.meta.dirname, "../..");
const scratch = await mkdtemp(join(tmpdir(), "roomwright "));
const at = (...parts) => join(scratch, ...parts);

async function put(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(at(folder, path)), { recursive: true });
    await writeFile(at(folder, path), content);
  }
}

function objOf({ positions, indices }) {
  const rows = (keyword, values) =>
    [...values].map((value, i) => (i % 3 ? ` ${value}` : `\n${keyword} ${value}`)).join("");
  return `mtllib C:\\work\\box.mtl\nusemtl red${rows("v", positions)}${rows(
    "f",
    indices.map((index) => index + 1),
  )}`;
}

function roomwright(args, { env, onOutput } = {}) {
  const child = spawn(process.execPath, [join(ROOT, "bin/roomwright.js"), ...args], {
    cwd: scratch,
    env: { ...process.env, ...env },
  });
  const text = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) child[stream].on("data", (data) => (text[stream] += data));
  child.stdout.once("data", () => onOutput?.(child));
  return new Promise((done) => child.on("close", (code) => done({ code, ...text })));
}

function expectFailure({ code, stderr }, message, expectedCode = 1) {
  expect(stderr).toMatch(/^roomwright: [^\n]+\n$/);
  expect(stderr).toMatch(message);
  expect(code).toBe(expectedCode);
}

beforeAll(async () => {
  await build({ root: ROOT, configFile: join(ROOT, "vite.cli.config.ts") });
  await put("tiny", nativeFiles(2));
  await put("models", {
    "box.obj": objOf(block([700, 600, 500], [0, 0, 0])),
    "box.mtl": "newmtl red\nKd 1 0 0",
  });
  await put("damaged", { ...nativeFiles(6), "depth/5.png": "" });
  await put("pictures", await picturesOf(await furnishedImages(scope, 4, 40)));
  const zUp = mat4.rotationX(Math.PI / 2);
  const stack = photograph(scope, [FLOOR, block([0.7, 0.6, 0.5], [0, 0, 0])], orbit(4), zUp);
  const frames = stack.cameras.map(({ worldFromCamera }, i) => ({
    worldFromCamera,
    load: () => stack.read(i),
  }));
  const capture = { frames, hasMasks: true, instanceNames: { 1: "crate", 2: "ghost" } };
  await writeNative(capture, (path, bytes) => put("crate", { [path]: bytes }));
});
afterAll(() => rm(scratch, { recursive: true }));

test("explore maps a world in its own unit, and what it recorded is a capture", async () => {
  const flags = [
    "--unit",
    "0.005",
    "--frames",
    "6",
    "--size",
    "64x36",
    "--start",
    "-0.5,1,0",
    "--out",
    "explored",
  ];
  expect(await roomwright(["explore", "models/box.obj", ...flags])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Coverage at 5 cm"),
  });
  expect(await readdir(at("explored"))).toEqual(["capture", "map.ply", "planes.json", "report.json"]);
  const { trajectory } = JSON.parse(await readFile(at("explored/report.json"), "utf8"));
  expect([trajectory.length, ...trajectory[0].map((row) => row[3])]).toEqual([6, -0.5, 1, 0, 1]);
  expect((await openCapturePath(at("explored/capture"))).frames).toHaveLength(2);
});

test("--help lists the commands", async () => {
  expect(await roomwright(["--help"])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/reconstruct.*convert/s),
  });
});

test.each([
  [["convert", "tiny"], /--out/],
  [["convert", "no\nwhere", "--out", "failed/a"], /no where does not exist/],
  [["convert", "damaged", "--out", "failed/a"], /depth\/5\.png is empty/],
  [["convert", "tiny", "--out", "tiny/transforms.json"], /not a folder/],
  [["convert", "tiny", "--out", "tiny"], /transforms\.json already exists/],
  [["reconstruct", "tiny", "--out", "failed/a", "--seed", "1.5"], /whole number/],
  [["reconstruct", "tiny", "--out", "failed/a", "--preset", "fast"], /best, paper/],
  [["reconstruct", "tiny", "--out", "failed/a", "--pack", "tiny"], /pack\.json/],
  [["evaluate", "tiny", "--out", "failed/a"], /too few frames/],
  [["explore", "room:1", "--out", "failed/a", "--size", "9000x100"], /from 32x18 to 1920x1440/],
  [["explore", "room:1", "--out", "failed/a", "--start", "1,,2"], /three numbers/],
  [["explore", "tiny", "--out", "failed/a", "--drive", "1"], /--drive does not apply to tiny/],
  [["explore", "nowhere.glb", "--out", "failed/a"], /nowhere\.glb does not exist/],
  [["explore", "models/box.obj", "--out", "failed/a"], /700 x 600 x 500 m.*unit/],
  [
    ["evaluate", "tiny", "--out", "failed/a", "--truth", "tiny/transforms.json"],
    /transforms\.json cannot be read as a GLB/,
  ],
  [["evaluate", "tiny", "--out", "failed/a", "--ablate", "--preset", "best"], /cannot be used with/],
  [["align", "crate", "models", "--out", "failed/a"], /box\.obj is named for no instance.*1 \(crate\)/],
  [["align", "crate", "models", "--out", "failed/a", "--assign", "bxo=1"], /bxo, which is none of box\.obj/],
  [["evaluate", "tiny", "--out", "failed/a", "--ablate", "--tables", "2,7"], /no table 7/],
  [["align", "crate", "gone.glb", "--out", "failed/a"], /gone\.glb does not exist/],
  [["reconstruct", "tiny", "--out", "failed/a", "--crop", "0,0,0,1,0,1"], /lowest corner/],
  [["convert", "tiny", "--out", "failed/a", "--intrinsics", "500,500,,240"], /four numbers/],
  [["reconstruct", "pictures", "--out", "failed/a"], /no depth.*--depth-model moge-2/],
  [["reconstruct", "damaged", "--out", "failed/a"], /depth\/5\.png is empty/],
])("%j fails in one line and leaves nothing", async (args, message) => {
  expectFailure(await roomwright(args), message);
  expect(existsSync(at("failed"))).toBe(false);
});

test("convert reads a zip, or a folder made of links, and leaves other files alone", async () => {
  await put(".", { "scan.zip": await zipOf(nativeFiles(2)), "from zip/notes.txt": "mine" });
  await mkdir(at("links"));
  for (const name of ["images", "depth", "transforms.json"])
    await symlink(at("tiny", name), at("links", name));
  await symlink(at("links"), at("links/loop"));
  for (const [capture, out] of [
    ["scan.zip", "from zip"],
    ["links/transforms.json", "from links"],
  ]) {
    expect(await roomwright(["convert", capture, "--out", out])).toMatchObject({ code: 0, stderr: "" });
    expect(await summarise(await openCapturePath(at(out)))).toEqual([
      [0, 1, 10],
      [1, 2, 11],
    ]);
  }
  expect(await readdir(at("from zip"))).toEqual(["depth", "images", "notes.txt", "transforms.json"]);
});

test("convert downloads a depth model once, and writes depth that is scaled and marked", async () => {
  const { hub, requests } = await mockHub((_, response) => response.end(redAsInverseDepth()));
  const env = { HF_ENDPOINT: hub, ROOMWRIGHT_MODELS: at("weights") };
  const convert = (out, ...flags) => roomwright(["convert", "pictures", "--out", out, ...flags], { env });
  expect(await convert("no depth")).toMatchObject({ code: 0, stdout: expect.stringContaining("depth none") });
  expect(requests).toEqual([]);
  const flags = ["--depth-model", "depth-anything-v2", "--known-length", "2=1"];
  for (const out of ["estimated", "again"])
    expect(await convert(out, ...flags)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/estimated;.*scale x 0.5/),
    });
  expect(requests).toHaveLength(1);
  const { depthEstimatedBy, frames } = await openCapturePath(at("again"));
  expect(depthEstimatedBy).toBe("Depth Anything V2 small");
  const [{ depth }, truth] = [await frames[1].load(Infinity), (await furnishedImages(scope, 4, 40))[1]];
  expect(median(depth, (z, i) => (z ? z / truth.depth[i] : undefined))).toBeCloseTo(0.5, 1);
});

test("reconstruct writes the scene, the report and the project, and replaces them only when told to", async () => {
  await put("result", { "report.json": "earlier" });
  const args = [
    "reconstruct",
    "crate",
    "--out",
    "result",
    "--seed",
    "7",
    "--fusion",
    "anchor-only",
    "--up",
    "z",
    "--range",
    "6",
  ];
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

  const against = ["--truth", "result/scene.glb", "--result", "result/scene.glb"];
  expect(await roomwright(["evaluate", "crate", "--out", "scores", ...against])).toMatchObject({
    code: 0,
    stderr: "",
  });
  expect(await readFile(at("scores/metrics.csv"), "utf8")).toMatch(
    /^Id,Name,Surface,CD \(mm\).*\n1,crate,closed,0\.00,/,
  );
});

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

test.skipIf(process.platform === "win32")("Ctrl-C cancels, and an earlier result stays", async () => {
  await put("kept", { "scene.glb": "earlier" });
  const run = await roomwright(["reconstruct", "crate", "--out", "kept", "--overwrite"], {
    onOutput: (child) => child.kill("SIGINT"),
  });
  expectFailure(run, /Cancelled/, 130);
  expect(await readdir(at("kept"))).toEqual(["scene.glb"]);
  expect(await readFile(at("kept/scene.glb"), "utf8")).toBe("earlier");
});

describe.runIf(process.platform === "linux")("on a machine with no Vulkan", () => {
  test.runIf(softwareDrivers().some(({ loader }) => existsSync(loader)))(
    "a software driver brings its own loader",
    async () => {
      // The empty file is found before the system's loader, and cannot be loaded.
      await put("no vulkan", { "libvulkan.so.1": "" });
      const env = {
        LD_LIBRARY_PATH: at("no vulkan"),
        VK_ICD_FILENAMES: undefined,
        VK_DRIVER_FILES: undefined,
      };
      const run = await roomwright(["reconstruct", "crate", "--out", "software"], {
        env,
        onOutput: (child) => child.kill("SIGINT"),
      });
      expectFailure(run, /Cancelled/, 130);
      expect(run.stdout).toContain("no GPU");
    },
  );

  test("lavapipe is tried before a browser's SwiftShader", async () => {
    const lavapipe = "roomwright/lavapipe/share/vulkan/icd.d/lvp_icd.x86_64.json";
    const swiftShader = "ms-playwright/chromium-1200/chrome-linux64/vk_swiftshader_icd.json";
    await put("cache", { [lavapipe]: "", [swiftShader]: "" });
    const drivers = softwareDrivers({ XDG_CACHE_HOME: at("cache") });
    expect(drivers[0]).toEqual({
      manifest: at("cache", lavapipe),
      loader: at("cache/roomwright/lavapipe/lib/libvulkan.so.1"),
    });
    expect(drivers.at(-1).manifest).toBe(at("cache", swiftShader));
  });
});
