import { proxy, type Remote } from "comlink";
import type { Findings } from "../../experiments/findings.ts";
import type { RunEvent, SceneObject } from "../../pipeline/scene.ts";
import { extensionUrls } from "../extensions.ts";
import { type Connection, connect } from "./connect.ts";
import type { BenchJob, Engine, Job } from "./engine.worker.ts";
import type { Experiment, ExperimentProgress } from "./experiment.ts";
import { onNewDeviceIfNeeded } from "./gpu-recovery.ts";
import { useLastJob } from "./held-frames.ts";
import type { Result } from "./model.ts";
import type { Question } from "./questions.ts";
import { takeTurns } from "./take-turns.ts";

const connectEngine = (): Connection<Engine> =>
  connect(
    () =>
      new Worker(new URL("./engine.worker.ts", import.meta.url), {
        type: "module",
        name: extensionUrls().join(" "),
      }),
  );
const runner = connectEngine();
const inTurn = takeTurns(runner, (api) => api.cancel());
const packUrl = (): string => new URL("pack/", document.baseURI).href;

const serials = new WeakMap<object, number>();
let lastSerial = 0;

function serialOf(input?: object): number {
  if (input && !serials.has(input)) serials.set(input, ++lastSerial);
  return (input && serials.get(input)) ?? 0;
}

/** Sources and models are large, so the worker knows them by number, and fetches them only when they are new. */
async function callBench<T>(
  { source, settings, models }: Job,
  signal: AbortSignal,
  request: (api: Remote<Engine>, job: BenchJob, fetchInputs: () => Omit<Job, "settings">) => Promise<T>,
): Promise<T> {
  const job = { inputs: `${serialOf(source)} ${serialOf(models)}`, settings, packUrl: packUrl() };
  const answer = await inTurn(signal, (api) =>
    request(
      api,
      job,
      proxy(() => ({ source, models })),
    ),
  );
  useLastJob.setState({ job: { source, settings, models } });
  return answer;
}

/** Reconstructs, or places `models`, in a worker that keeps the capture and its stages for the next run. */
export function runEngine(
  job: Job,
  signal: AbortSignal,
  onEvent: (event: RunEvent) => void,
  locked?: SceneObject[],
): Promise<Result> {
  const { settings, models } = job;
  return callBench(job, signal, async (api, benchJob, fetchInputs) => {
    const scene = await api.run(benchJob, fetchInputs, proxy(onEvent), locked);
    // The settings stay as they were chosen, so that choosing them again finds this result.
    return { ...scene, settings, ...(models && { models }) } as Result;
  });
}

export function askEngine(
  job: Job,
  signal: AbortSignal,
  report: (progress: unknown) => void,
  name: Question,
  args: unknown[],
): Promise<unknown> {
  return callBench(job, signal, (api, benchJob, fetchInputs) =>
    api.answer(benchJob, fetchInputs, proxy(report), name, args),
  );
}

/** Frees all that the engine holds. */
export function closeEngine(): void {
  runner.close();
  useLastJob.setState({ job: undefined });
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
  signal.addEventListener("abort", () => engine.close());
  return onNewDeviceIfNeeded(signal, () => engine.call(request).finally(() => engine.close()));
}
