import { expose } from "comlink";
import type { Findings } from "../../experiments/findings.ts";
import type { OnnxRuntime } from "../../flow/onnx.ts";
import type { Pack } from "../../flow/pack.ts";
import { blamingGpu } from "../../gpu/blaming-gpu.ts";
import { type AlignedScene, alignOn, benchForAssets, packless } from "../../pipeline/align.ts";
import type { OpenedAssets } from "../../pipeline/open-assets.ts";
import type { PacklessOptions, PackOptions } from "../../pipeline/run.ts";
import type { RunEvent, Scene } from "../../pipeline/scene.ts";
import type { Settings } from "../../pipeline/settings.ts";
import { Workbench } from "../../pipeline/workbench.ts";
import { loadExtensions } from "../extensions.ts";
import { generatorFor } from "../packs/generator-for.ts";
import type { Experiment, ExperimentProgress } from "./experiment.ts";
import { fetchPack } from "./fetch-pack.ts";
import type { Model } from "./model.ts";
import { openRuntime } from "./open-runtime.ts";
import { glimpseSource, openSource } from "./open-source.ts";
import type { Context, Questions } from "./question.ts";
import { QUESTIONS, type Question } from "./questions.ts";
import { runExperiment } from "./run-experiment.ts";
import type { Source } from "./source.ts";
import { zipViews } from "./zip-views.ts";

export interface Job {
  source: Source;
  settings: Settings;
  /** With these it places them, and generates nothing. */
  models?: Model[];
}

export interface BenchJob {
  /** It tells one source and its models from another. */
  inputs: string;
  settings: Settings;
  packUrl: string;
}

type FetchInputs = () => Omit<Job, "settings"> | Promise<Omit<Job, "settings">>;
type OnEvent = (event: RunEvent) => void;

let runtime: OnnxRuntime | undefined;
let pack: Pack | undefined;

async function loadRuntime(): Promise<OnnxRuntime> {
  // The page names its worker with the addresses of its extensions.
  await loadExtensions(self.name.match(/\S+/g) ?? []);
  runtime ??= await openRuntime();
  return runtime;
}

/** It takes seconds, so only work that generates asks for it. */
async function loadPack(url: string): Promise<Pack> {
  pack ??= await fetchPack(url, await loadRuntime());
  return pack;
}

async function loadGenerator(packUrl: string, settings: Settings): Promise<PackOptions> {
  return generatorFor(settings, await loadRuntime(), () => loadPack(packUrl));
}

async function optionsFor({ source, settings }: Job, onEvent: OnEvent): Promise<PacklessOptions> {
  await glimpseSource(source, onEvent);
  const runtime = await loadRuntime();
  const capture = await openSource(source, runtime.gpu, runtime, onEvent);
  return { gpu: runtime.gpu, capture, corrections: source.corrections, settings, onEvent };
}

let held: { inputs: string; bench: Workbench; assets?: OpenedAssets } | undefined;
let controller = new AbortController();

/** The worker holds one survey, since a second could double its memory. */
async function benchFor(
  { inputs, settings }: BenchJob,
  fetchInputs: FetchInputs,
  onEvent: OnEvent,
): Promise<NonNullable<typeof held>> {
  controller = new AbortController();
  if (held?.inputs === inputs && held.bench.serves(held.assets ? packless(settings) : settings)) return held;
  held?.bench.dispose();
  held = undefined;
  const { source, models } = await fetchInputs();
  const options = { ...(await optionsFor({ source, settings }, onEvent)), signal: controller.signal };
  const assets = models && { assets: models, notes: models.flatMap(({ notes }) => notes) };
  held = {
    inputs,
    assets,
    bench: await (assets ? benchForAssets({ ...options, assets }) : Workbench.open(options)),
  };
  return held;
}

const api = {
  async run(
    job: BenchJob,
    fetchInputs: FetchInputs,
    onEvent: OnEvent,
    locked?: PacklessOptions["locked"],
  ): Promise<Scene | AlignedScene> {
    const { bench, assets } = await benchFor(job, fetchInputs, onEvent);
    const rerun = { settings: job.settings, locked, signal: controller.signal, onEvent };
    if (assets) return alignOn(bench, assets, rerun);
    return bench.reconstruct({ ...rerun, ...(await loadGenerator(job.packUrl, job.settings)) });
  },
  async answer(
    job: BenchJob,
    fetchInputs: FetchInputs,
    report: Context["report"],
    name: Question,
    args: unknown[],
  ): Promise<unknown> {
    const { bench, assets } = await benchFor(job, fetchInputs, () => {});
    const settings = assets ? packless(job.settings) : job.settings;
    const generator = (): Promise<PackOptions> => loadGenerator(job.packUrl, settings);
    const context = { bench, settings, generator, signal: controller.signal, report };
    const answer = await (QUESTIONS as Questions)[name](context, ...(args as never[]));
    // A GPU error arrives late, and an answer that was made from a failed buffer must not leave.
    await bench.surveyed.stack.gpu.finish();
    return answer;
  },
  cancel: (): void => controller.abort(),
  async zipViews(job: Job, onEvent: OnEvent): Promise<Blob> {
    return zipViews(await optionsFor(job, onEvent));
  },
  async experiment(
    packUrl: string,
    experiment: Experiment,
    onProgress: (progress: ExperimentProgress) => void,
  ): Promise<Findings> {
    const chosenPack = async (): Promise<Pack> => (await loadGenerator(packUrl, experiment.settings)).pack;
    return runExperiment(await loadRuntime(), chosenPack, experiment, onProgress);
  },
};

export type Engine = typeof api;
expose(blamingGpu(api, () => runtime?.gpu));
