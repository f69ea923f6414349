import { mkdir, readdir, symlink } from "node:fs/promises";
import { median } from "d3-array";
import { beforeAll, expect, test } from "vitest";
import { nativeFiles, summarise, zipOf } from "../testing/capture-files.ts";
import { at, put, roomwright } from "../testing/command.ts";
import { picturesOf, redAsInverseDepth } from "../testing/depth-networks.ts";
import { furnishedImages } from "../testing/furnished-capture.ts";
import { scope } from "../testing/gpu.ts";
import { mockHub } from "../testing/mock-hub.ts";
import { openCapturePath } from "./open-capture-path.ts";

beforeAll(async () => {
  await put("tiny", nativeFiles(2));
  await put("pictures", await picturesOf(await furnishedImages(scope, 4, 40)));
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

test("convert downloads a depth model once, and writes depth that is scaled and marked", {
  tags: "long",
}, async () => {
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
