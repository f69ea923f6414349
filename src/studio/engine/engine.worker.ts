import { expose } from "comlink";
import type { Findings } from "../../experiments/findings.ts";
import type { OnnxRuntime } from "../../flow/onnx.ts";
import type { Pack } from "../../flow/pack.ts";
import { reconstruct } from "../../pipeline/reconstruct.ts";
import type { RunEvent, Scene } from "../../pipeline/scene.ts";
import type { Settings } from "../../pipeline/settings.ts";
import type { Experiment, ExperimentProgress } from "./experiment.ts";
import { fetchPack } from "./fetch-pack.ts";
import { openRuntime } from "./open-runtime.ts";
import { openSource } from "./open-source.ts";
import { runExperiment } from "./run-experiment.ts";
import type { Source } from "./source.ts";

let loaded: { runtime: OnnxRuntime; pack: Pack } | undefined;

async function load(packUrl: string): Promise<NonNullable<typeof loaded>> {
  if (!loaded) {
    const runtime = await openRuntime();
    loaded = { runtime, pack: await fetchPack(packUrl, runtime) };
  }
  return loaded;
}

const api = {
  async reconstruct(
    packUrl: string,
    source: Source,
    settings: Settings,
    onEvent: (event: RunEvent) => void,
  ): Promise<Scene> {
    const {
      runtime: { gpu },
      pack,
    } = await load(packUrl);
    return reconstruct({ gpu, pack, capture: await openSource(source, gpu), settings, onEvent });
  },
  async experiment(
    packUrl: string,
    experiment: Experiment,
    onProgress: (progress: ExperimentProgress) => void,
  ): Promise<Findings> {
    const { runtime, pack } = await load(packUrl);
    return runExperiment(runtime, pack, experiment, onProgress);
  },
};

export type Engine = typeof api;
expose(api);
