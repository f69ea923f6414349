import { proxy, type Remote } from "comlink";
import type { Findings } from "../../experiments/findings.ts";
import type { RunEvent, Scene } from "../../pipeline/scene.ts";
import type { Settings } from "../../pipeline/settings.ts";
import { type Connection, connect } from "./connect.ts";
import type { Engine } from "./engine.worker.ts";
import type { Experiment, ExperimentProgress } from "./experiment.ts";
import type { Source } from "./source.ts";

const connectEngine = (): Connection<Engine> =>
  connect(() => new Worker(new URL("./engine.worker.ts", import.meta.url), { type: "module" }));
const reconstructor = connectEngine();
const packUrl = (): string => new URL("pack/", document.baseURI).href;

/** Reconstructs in a worker that stays warm for the next run. */
export function runEngine(
  source: Source,
  settings: Settings,
  signal: AbortSignal,
  onEvent: (event: RunEvent) => void,
): Promise<Scene> {
  return callUntil(signal, reconstructor, (api) =>
    api.reconstruct(packUrl(), source, settings, proxy(onEvent)),
  );
}

/** Evaluates in a worker of its own, so that runs may start and stop meanwhile. */
export function runEngineExperiment(
  experiment: Experiment,
  signal: AbortSignal,
  onProgress: (progress: ExperimentProgress) => void,
): Promise<Findings> {
  const engine = connectEngine();
  return callUntil(signal, engine, (api) => api.experiment(packUrl(), experiment, proxy(onProgress))).finally(
    () => engine.close(),
  );
}

/**
 * A cancelled or failed call ends the worker: that is prompt even in the middle of a model, frees all
 * that the call held, and leaves the next one a sound device.
 */
async function callUntil<T>(
  signal: AbortSignal,
  engine: Connection<Engine>,
  request: (api: Remote<Engine>) => Promise<T>,
): Promise<T> {
  const stop = (): void => engine.close();
  signal.addEventListener("abort", stop);
  try {
    return await engine.call(request);
  } catch (error) {
    // After a cancel, the worker may already be another run's.
    if (!signal.aborted) stop();
    throw error;
  } finally {
    signal.removeEventListener("abort", stop);
  }
}
