// Renders the first screen's pictures, and reconstructs the sample that the site shows finished. See docs/site.md.
import { existsSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import sharp from "sharp";
import { nodeRuntime } from "../src/cli/node-runtime.ts";
import { openGpu } from "../src/cli/open-gpu.ts";
import { openPackPath } from "../src/cli/open-pack-path.ts";
import type { Gpu } from "../src/gpu/gpu.ts";
import { FINISHED_SAMPLE, SAMPLE_KEYS, type SampleKey } from "../src/procedural/samples/catalogue.ts";
import { stageSample } from "../src/procedural/samples/open-sample.ts";
import { portrait } from "../src/procedural/samples/portrait.ts";
import { projectToBlob, saveProject } from "../src/project/project-file.ts";
import { builtSamplesFolder, SAMPLES_CACHE } from "./built-samples.ts";
import { finishSample } from "./finish-sample.ts";

/** It is drawn at twice this, and shrunk. */
const PICTURE = { width: 600, height: 480 };

const { ROOMWRIGHT_SAMPLES: mode = "" } = process.env;
if (!["", "skip", "require"].includes(mode))
  throw new Error(`ROOMWRIGHT_SAMPLES is "${mode}". It may be "skip" or "require".`);
const folder = builtSamplesFolder();

if (existsSync(folder)) console.log("The samples are up to date.");
else if (mode === "skip") doWithout("ROOMWRIGHT_SAMPLES is skip.");
else if (mode === "require") await buildSamples(await openGpu());
else {
  const gpu = await openGpu().catch((error: Error) => error);
  if (gpu instanceof Error) doWithout(gpu.message);
  else if (/swiftshader/i.test(gpu.adapter.name))
    doWithout(
      "The only WebGPU adapter is SwiftShader, which would take minutes. ROOMWRIGHT_SAMPLES=require uses it.",
    );
  else await buildSamples(gpu);
}

function doWithout(reason: string): void {
  console.log(
    `${reason}\nThe site is built without the samples' pictures, and each sample will run in the browser.`,
  );
}

async function buildSamples(gpu: Gpu): Promise<void> {
  console.log(
    `Computing the samples on ${gpu.adapter.name}.\nWith no GPU it takes one to three minutes, once. ROOMWRIGHT_SAMPLES=skip does without.`,
  );
  const start = performance.now();
  const files = await finishedFiles(gpu);
  for (const key of SAMPLE_KEYS) files[`${key}.webp`] = await picture(gpu, key);

  // The folder appears whole or not at all.
  const draft = `${folder}.part`;
  await rm(SAMPLES_CACHE, { recursive: true, force: true });
  await mkdir(draft, { recursive: true });
  for (const [name, bytes] of Object.entries(files)) await writeFile(join(draft, name), bytes);
  await rename(draft, folder);
  console.log(`Computed the samples in ${Math.round((performance.now() - start) / 1000)} s.`);
}

async function finishedFiles(gpu: Gpu): Promise<Record<string, Uint8Array>> {
  const pack = await openPackPath(resolve(import.meta.dirname, "../public/pack"), await nodeRuntime(gpu));
  const { first, records } = await finishSample(gpu, pack);
  const recordsFile = await projectToBlob({ runs: records, shown: 0 });
  return {
    [`${FINISHED_SAMPLE}.roomwright`]: await saveProject(first),
    [`${FINISHED_SAMPLE}-records.roomwright`]: new Uint8Array(await recordsFile.arrayBuffer()),
  };
}

async function picture(gpu: Gpu, key: SampleKey): Promise<Uint8Array> {
  const [width, height] = [2 * PICTURE.width, 2 * PICTURE.height];
  const meshes = stageSample(key).meshes.map(({ mesh }) => mesh);
  return sharp(await portrait(gpu, meshes, width, height), { raw: { width, height, channels: 4 } })
    .resize(PICTURE)
    .webp({ quality: 88, smartSubsample: true })
    .toBuffer();
}
