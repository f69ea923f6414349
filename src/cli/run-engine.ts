import { type ChildProcess, fork } from "node:child_process";
import { join } from "node:path";
import type { ENGINE_JOBS } from "./engine-jobs.ts";
import { fileCache } from "./file-cache.ts";
import { messageOf, printLines, withProgress } from "./progress.ts";

export type JobName = keyof typeof ENGINE_JOBS;
type JobOf<Name extends JobName> = Parameters<(typeof ENGINE_JOBS)[Name]>[0];
type ResultOf<Name extends JobName> = Awaited<ReturnType<(typeof ENGINE_JOBS)[Name]>>;
export type EngineMessage =
  | { type: "progress"; label: string; fraction: number }
  | { type: "keep"; folder: string; key: string; bytes: Uint8Array }
  | { type: "done"; result: unknown }
  | { type: "failed"; error: unknown; harm: "none" | "device" | "unknown" };

export const DEBUG = Boolean(process.env.ROOMWRIGHT_DEBUG);

class DeviceFailure extends Error {
  constructor(job: JobName, cause: unknown) {
    const lower = /explor/i.test(job) ? "--size or --frames" : "--set megapixels=N";
    super(`${messageOf(cause)} Close other programs that use the GPU, or lower ${lower}.`, { cause });
  }
}

/**
 * Runs jobs, one at a time, in a process of its own. Dawn and the drivers write warnings straight to standard
 * error, and may crash; this way neither reaches the user raw, and cancelling is instant. The process keeps its
 * device and its pack between jobs. After a failure that may have harmed them, the next job starts a new one.
 */
export class Engine {
  #process?: ChildProcess;

  constructor(private readonly signal: AbortSignal) {
    signal.addEventListener("abort", () => this.stop());
  }

  /** It shows the job's progress. A job that loses its device or runs out of its memory gets one more try. */
  run<Name extends JobName>(name: Name, job: JobOf<Name>): Promise<ResultOf<Name>> {
    return this.#attempt(name, job).catch<ResultOf<Name>>((error) => {
      if (!(error instanceof DeviceFailure)) throw error;
      printLines([`${messageOf(error.cause)} Trying again on a new device.`]);
      return this.#attempt(name, job);
    });
  }

  stop(): void {
    this.#process?.kill("SIGKILL");
    this.#process = undefined;
  }

  async #attempt<Name extends JobName>(name: Name, job: JobOf<Name>): Promise<ResultOf<Name>> {
    this.signal.throwIfAborted();
    const engine = this.#process?.connected ? this.#process : this.#start();
    let kept = Promise.resolve();
    try {
      return await withProgress<ResultOf<Name>>(
        (show) =>
          new Promise((resolve, reject) => {
            engine.on("message", (message: EngineMessage) => {
              if (message.type === "progress") show(message.label, message.fraction);
              else if (message.type === "done") resolve(message.result as ResultOf<Name>);
              else if (message.type === "keep") {
                // A full or read-only cache only means that the work would be done again.
                kept = kept
                  .then(() => fileCache(message.folder).write(message.key, message.bytes))
                  .catch(() => {});
              } else {
                if (message.harm !== "none") this.stop();
                reject(message.harm === "device" ? new DeviceFailure(name, message.error) : message.error);
              }
            });
            engine.on("error", reject);
            engine.on("close", (code, killedBy) => reject(this.signal.reason ?? stopped(code, killedBy)));
            // If it cannot be sent, the process has ended, and `close` says why.
            engine.send({ name, job }, () => {});
          }),
      );
    } finally {
      for (const event of ["message", "error", "close"]) engine.removeAllListeners(event);
      await kept;
    }
  }

  #start(): ChildProcess {
    this.stop();
    this.#process = fork(join(import.meta.dirname, "engine-process.js"), {
      serialization: "advanced",
      stdio: DEBUG ? "inherit" : "ignore",
      // In a group of its own, it does not get the terminal's Ctrl-C before the command does.
      detached: process.platform !== "win32",
    });
    return this.#process;
  }
}

/** Runs one job. */
export function runEngine<Name extends JobName>(
  name: Name,
  job: JobOf<Name>,
  signal: AbortSignal,
): Promise<ResultOf<Name>> {
  const engine = new Engine(signal);
  return engine.run(name, job).finally(() => engine.stop());
}

function stopped(code: number | null, killedBy: NodeJS.Signals | null): Error {
  const cause =
    killedBy === "SIGKILL" ? "killed, perhaps for lack of memory" : (killedBy ?? `exit code ${code}`);
  return new Error(`The engine stopped (${cause}). Set ROOMWRIGHT_DEBUG=1 to see its output.`);
}
