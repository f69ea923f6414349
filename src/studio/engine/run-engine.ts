import { proxy, type Remote } from "comlink";
import type { Findings } from "../../experiments/findings.ts";
import type { RunEvent } from "../../pipeline/scene.ts";
import { type Connection, connect } from "./connect.ts";
import type { Engine, Job } from "./engine.worker.ts";
import type { Experiment, ExperimentProgress } from "./experiment.ts";
import type { Model, Result } from "./model.ts";

const connectEngine = (): Connection<Engine> =>
  connect(() => new Worker(new URL("./engine.worker.ts", import.meta.url), { type: "module" }));
const runner = connectEngine();
const packUrl = (): string => new URL("pack/", document.baseURI).href;

/** Reconstructs, or places `models`, in a worker that stays warm for the next run. */
export function runEngine(
  { source, settings, models }: Job & { models?: Model[] },
  signal: AbortSignal,
  onEvent: (event: RunEvent) => void,
): Promise<Result> {
  const job = { source, settings };
  return callUntil<Result>(signal, runner, async (api) =>
    models
      ? // The settings stay as they were chosen, so that choosing them again finds this result.
        { ...(await api.align(models, job, proxy(onEvent))), settings, models }
      : api.reconstruct(packUrl(), job, proxy(onEvent)),
  );
}

export function runEngineExperiment(
  experiment: Experiment,
  signal: AbortSignal,
  onProgress: (progress: ExperimentProgress) => void,
): Promise<Findings> {
  return callAside(signal, (api) => api.experiment(packUrl(), experiment, proxy(onProgress)));
}

export function runEngineViews(
  job: Job,
  signal: AbortSignal,
  onEvent: (event: RunEvent) => void,
): Promise<Blob> {
  return callAside(signal, (api) => api.zipViews(job, proxy(onEvent)));
}

/** Works in a worker of its own, so that runs may start and stop meanwhile. */
function callAside<T>(signal: AbortSignal, request: (api: Remote<Engine>) => Promise<T>): Promise<T> {
  const engine = connectEngine();
  return callUntil(signal, engine, request).finally(() => engine.close());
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
