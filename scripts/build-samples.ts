// Renders the first screen's pictures, and reconstructs the sample that the site shows finished. See docs/site.md.
import { existsSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import sharp from "sharp";
import { nodeRuntime } from "../src/cli/node-runtime.ts";
import { openGpu } from "../src/cli/open-gpu.ts";
import { openPackPath } from "../src/cli/open-pack-path.ts";
import type { Gpu } from "../src/gpu/gpu.ts";
import { traceFusion } from "../src/inspection/fusion/trace-fusion.ts";
import { importCapture } from "../src/pipeline/import-capture.ts";
import type { Scene, SceneObject } from "../src/pipeline/scene.ts";
import { PRESETS } from "../src/pipeline/settings.ts";
import { Workbench } from "../src/pipeline/workbench.ts";
import { FINISHED_SAMPLE, SAMPLE_KEYS, type SampleKey } from "../src/procedural/samples/catalogue.ts";
import { openSample, stageSample } from "../src/procedural/samples/open-sample.ts";
import { portrait } from "../src/procedural/samples/portrait.ts";
import { projectToBlob, saveProject } from "../src/project/project-file.ts";
import { builtSamplesFolder, SAMPLES_CACHE } from "./built-samples.ts";

/** It is drawn at twice this, and shrunk. */
const PICTURE = { width: 600, height: 480 };
/** A second run has these objects under `paper`, whose views each know only their own frame and so really conflict. */
const CONTESTED = [2, 3];
const NO_POINTS = { positions: new Float32Array(), colors: new Uint8Array(), ids: new Uint16Array() };

const { ROOMWRIGHT_SAMPLES: mode = "" } = process.env;
if (!["", "skip", "require"].includes(mode))
  throw new Error(`ROOMWRIGHT_SAMPLES is "${mode}". It may be "skip" or "require".`);
const folder = builtSamplesFolder();

if (existsSync(folder)) console.log("The samples are up to date.");
else if (mode === "skip") console.log("Skipping the samples: each will run in the browser.");
else {
  const gpu = await openGpu().catch((error: Error) => {
    if (mode === "require") throw error;
    console.log(
      `${error.message}\nThe site is built without its pictures, and each sample will run in the browser.`,
    );
  });
  if (gpu) await buildSamples(gpu);
}

async function buildSamples(gpu: Gpu): Promise<void> {
  console.log(`Computing the samples on ${gpu.adapter.name}...`);
  const start = performance.now();
  const files = await finishedSample(gpu, FINISHED_SAMPLE);
  for (const key of SAMPLE_KEYS) files[`${key}.webp`] = await picture(gpu, key);

  // The folder appears whole or not at all.
  const draft = `${folder}.part`;
  await rm(SAMPLES_CACHE, { recursive: true, force: true });
  await mkdir(draft, { recursive: true });
  for (const [name, bytes] of Object.entries(files)) await writeFile(join(draft, name), bytes);
  await rename(draft, folder);
  console.log(`Computed the samples in ${Math.round((performance.now() - start) / 1000)} s.`);
}

async function finishedSample(gpu: Gpu, key: SampleKey): Promise<Record<string, Uint8Array>> {
  const pack = await openPackPath(resolve(import.meta.dirname, "../public/pack"), await nodeRuntime(gpu));
  const capture = await importCapture(openSample(gpu, key), { openGpu: async () => gpu });
  const settings = PRESETS.best;
  const bench = await Workbench.open({ gpu, capture, settings });
  const best = await bench.reconstruct({ settings, pack });
  const paper = await bench.reconstruct({
    settings: { ...settings, objects: Object.fromEntries(CONTESTED.map((id) => [id, { preset: "paper" }])) },
    pack,
  });
  const traced = async (run: Scene, ids: number[]): Promise<Scene> => {
    const objects: SceneObject[] = [];
    for (const object of run.objects) {
      const traced =
        ids.includes(object.id) && (await traceFusion(bench, object.id, { pack, settings: run.settings }));
      objects.push(traced ? { ...object, trace: traced.trace } : object);
    }
    // The page has these from the first file.
    return { ...run, objects, survey: { ...run.survey, points: NO_POINTS }, shell: undefined };
  };
  const runs = [
    await traced(
      best,
      best.objects.map(({ id }) => id),
    ),
    await traced(paper, CONTESTED),
  ];
  return {
    [`${key}.roomwright`]: await saveProject(best),
    [`${key}-records.roomwright`]: await (await projectToBlob({ runs, shown: 0 }))
      .arrayBuffer()
      .then((buffer) => new Uint8Array(buffer)),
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
