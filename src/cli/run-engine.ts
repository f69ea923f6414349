import { fork } from "node:child_process";
import { join } from "node:path";
import type { ENGINE_JOBS } from "./engine-jobs.ts";
import type { ShowProgress } from "./progress.ts";

export type JobName = keyof typeof ENGINE_JOBS;
type JobOf<Name extends JobName> = Parameters<(typeof ENGINE_JOBS)[Name]>[0];
type ResultOf<Name extends JobName> = Awaited<ReturnType<(typeof ENGINE_JOBS)[Name]>>;
export type EngineMessage =
  | { type: "progress"; label: string; fraction: number }
  | { type: "done"; result: unknown }
  | { type: "failed"; error: unknown };

export const DEBUG = Boolean(process.env.ROOMWRIGHT_DEBUG);

/**
 * Runs a job in a process of its own. Dawn and the drivers write warnings straight to standard error,
 * and may crash; this way neither reaches the user raw, and cancelling is instant.
 */
export function runEngine<Name extends JobName>(
  name: Name,
  job: JobOf<Name>,
  signal: AbortSignal,
  show: ShowProgress,
): Promise<ResultOf<Name>> {
  signal.throwIfAborted();
  const engine = fork(join(import.meta.dirname, "engine-process.js"), {
    serialization: "advanced",
    stdio: DEBUG ? "inherit" : "ignore",
    // In a group of its own, it does not get the terminal's Ctrl-C before the command does.
    detached: process.platform !== "win32",
  });
  const stop = (): boolean => engine.kill("SIGKILL");
  signal.addEventListener("abort", stop);
  return new Promise((resolve, reject) => {
    let outcome: EngineMessage | undefined;
    engine.on("message", (message: EngineMessage) => {
      if (message.type === "progress") return show(message.label, message.fraction);
      outcome = message;
      stop();
    });
    engine.on("error", reject);
    engine.on("close", (code, killedBy) => {
      signal.removeEventListener("abort", stop);
      if (signal.aborted) reject(signal.reason);
      else if (outcome?.type === "done") resolve(outcome.result as ResultOf<Name>);
      else if (outcome?.type === "failed") reject(outcome.error);
      else {
        const cause =
          killedBy === "SIGKILL" ? "killed, perhaps for lack of memory" : (killedBy ?? `exit code ${code}`);
        reject(new Error(`The engine stopped (${cause}). Set ROOMWRIGHT_DEBUG=1 to see its output.`));
      }
    });
    engine.send({ name, job });
  });
}
