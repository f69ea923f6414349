import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { POSE_TOKENS } from "../src/flow/packs/converted/sizes.ts";
import { largestDifference, NO_REFERENCE, readVectors } from "../src/testing/reference-vectors.ts";
import { FIXTURES } from "./support/fixtures.ts";
import { test } from "./support/studio.ts";

async function openHarness(page, folder) {
  await page.route("**/converted/*", (route) =>
    route.fulfill({ path: join(folder, route.request().url().split("/").at(-1)) }),
  );
  await page.goto("../harness/");
  return new URL("converted/", page.url()).href;
}

const partsOfTinyPack = () =>
  Object.values(JSON.parse(readFileSync(join(FIXTURES.tinyPack, "pack.json"), "utf8")).networks).flat();

function expectSound(runs) {
  expect(runs.length).toBeGreaterThan(0);
  for (const { dispatches, readbacks, error, largestBuffer } of runs) {
    expect(dispatches).toBeGreaterThan(0);
    expect(readbacks).toBe(0);
    expect(error).toBeLessThan(1e-4);
    // One head's scores would take 123 MB in stage 1, so its attention is fused.
    expect(largestBuffer).toBeLessThan(60e6);
  }
}

/** As text, since Playwright takes many seconds to pass so many numbers one by one. */
const runInPage = (page, url, passes) =>
  page.evaluate(([url, text]) => runPasses(url, JSON.parse(text)), [url, JSON.stringify(passes)]);

test("no operator of a converted pack falls back from the WebGPU provider to the CPU", async ({ page }) => {
  const url = await openHarness(page, FIXTURES.tinyPack);
  const files = partsOfTinyPack().map(({ file }) => file);
  const errors = await page.evaluate((given) => loadStrictly(...given), [url, files]);
  expect(errors).toEqual({ control: expect.stringMatching(/fallback to CPU/i) });
});

test("stage 2 and the occupancy decoder on the WebGPU provider agree with wasm", { tag: "@long" }, async ({
  page,
}) => {
  const waves = (count) => Array.from({ length: count }, (_, i) => Math.sin(i * i));
  const coords = Array.from({ length: 150 }, (_, i) => [Math.floor(i / 15), i % 15, 7]).flat();
  const matrices = { x: [waves(150 * 8), 8], condition: [waves(70 * 8), 8] };
  const pass = { network: "detail-flow", t: 0.3, coords, matrices, wanted: ["velocity.x"] };
  const oneCell = { network: "occupancy-decoder", t: 0, matrices: { x: [waves(8), 8] }, wanted: ["logits"] };
  expectSound((await runInPage(page, await openHarness(page, FIXTURES.tinyPack), [pass, oneCell])).runs);
});

test("so does every other graph, while an object is generated", async ({ page }) => {
  test.skip(!process.env.E2E_ALL_GRAPHS, "A software adapter takes a minute over them; set E2E_ALL_GRAPHS=1");
  // Over its whole grid, it would take half an hour.
  const isOccupancy = ({ file }) => file.startsWith("occupancy");
  const sizesOf = (wanted) =>
    partsOfTinyPack()
      .filter(wanted)
      .map(({ bytes }) => bytes);
  const url = await openHarness(page, FIXTURES.tinyPack);
  const runs = await page.evaluate((given) => generateWatched(...given), [url, sizesOf(isOccupancy)]);
  expect(new Set(runs.map(({ graphBytes }) => graphBytes))).toEqual(
    new Set(sizesOf((part) => !isOccupancy(part))),
  );
  expectSound(runs);
});

test("one velocity of each stage on the WebGPU provider is upstream's", async ({ page }) => {
  test.skip(!existsSync(FIXTURES.referencePack), NO_REFERENCE);
  const [one, two, ...conditions] = await Promise.all(
    ["stage1-velocity", "stage2-velocity", "condition1", "condition2"].map(readVectors),
  );
  const poseOf = (prefix) => Object.keys(POSE_TOKENS).flatMap((name) => [...one[`${prefix}.${name}`]]);
  const [first, second] = conditions.map(({ tokens }) => [[...tokens], tokens.shape[2]]);
  const passes = [
    {
      network: "shape-flow",
      t: one.t[0] / 1000,
      matrices: { x: [[...one["x.shape"]], 8], pose: [poseOf("x"), 13], condition: first },
      wanted: ["velocity.x", "velocity.pose"],
    },
    {
      network: "detail-flow",
      t: two.t[0] / 1000,
      matrices: { x: [[...two.x], 8], condition: second },
      coords: [...two.coords],
      wanted: ["velocity.x"],
    },
  ];
  const url = await openHarness(page, FIXTURES.referencePack);
  const { results, runs } = await runInPage(page, url, passes);
  expectSound(runs);
  const differences = [one["cond.shape"], poseOf("cond"), two.cond].map((expected, i) =>
    largestDifference(results[i], expected),
  );
  expect(Math.max(...differences)).toBeLessThan(1e-4);
});
