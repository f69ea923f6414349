import { expose } from "comlink";
import type { Findings } from "../../experiments/findings.ts";
import type { OnnxRuntime } from "../../flow/onnx.ts";
import type { Pack } from "../../flow/pack.ts";
import { type AlignedScene, align } from "../../pipeline/align.ts";
import { reconstruct } from "../../pipeline/reconstruct.ts";
import type { PacklessOptions, PackOptions } from "../../pipeline/run.ts";
import type { RunEvent, Scene } from "../../pipeline/scene.ts";
import type { Settings } from "../../pipeline/settings.ts";
import { generatorFor } from "../packs/generator-for.ts";
import type { Experiment, ExperimentProgress } from "./experiment.ts";
import { fetchPack } from "./fetch-pack.ts";
import type { Model } from "./model.ts";
import { openRuntime } from "./open-runtime.ts";
import { glimpseSource, openSource } from "./open-source.ts";
import { runExperiment } from "./run-experiment.ts";
import type { Source } from "./source.ts";
import { zipViews } from "./zip-views.ts";

export interface Job {
  source: Source;
  settings: Settings;
}

type OnEvent = (event: RunEvent) => void;

let runtime: OnnxRuntime | undefined;
let pack: Pack | undefined;

async function loadRuntime(): Promise<OnnxRuntime> {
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

const api = {
  async reconstruct(packUrl: string, job: Job, onEvent: OnEvent): Promise<Scene> {
    const options = await optionsFor(job, onEvent);
    return reconstruct({ ...options, ...(await loadGenerator(packUrl, job.settings)) });
  },
  async align(models: Model[], job: Job, onEvent: OnEvent): Promise<AlignedScene> {
    const assets = { assets: models, notes: models.flatMap(({ notes }) => notes) };
    return align({ ...(await optionsFor(job, onEvent)), assets });
  },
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
expose(api);
