import { fork } from "node:child_process";
import { join } from "node:path";
import type { AdapterDescription } from "../gpu/gpu.ts";
import type { RunEvent, Scene } from "../pipeline/scene.ts";
import type { Settings } from "../pipeline/settings.ts";

export interface EngineJob {
  capturePath: string;
  packPath: string;
  settings: Settings;
}

type News = Extract<RunEvent, { type: "progress" }> | { type: "adapter"; adapter: AdapterDescription };
export type EngineMessage = News | { type: "done"; scene: Scene } | { type: "failed"; error: unknown };

export const DEBUG = Boolean(process.env.ROOMWRIGHT_DEBUG);

/**
 * Reconstructs in a process of its own. Dawn and the drivers write warnings straight to standard error,
 * and may crash; this way neither reaches the user raw, and cancelling is instant.
 */
export function runEngine(job: EngineJob, signal: AbortSignal, onNews: (news: News) => void): Promise<Scene> {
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
      if (message.type === "progress" || message.type === "adapter") return onNews(message);
      outcome = message;
      stop();
    });
    engine.on("error", reject);
    engine.on("close", (code, killedBy) => {
      signal.removeEventListener("abort", stop);
      if (signal.aborted) reject(signal.reason);
      else if (outcome?.type === "done") resolve(outcome.scene);
      else if (outcome?.type === "failed") reject(outcome.error);
      else {
        const cause =
          killedBy === "SIGKILL" ? "killed, perhaps for lack of memory" : (killedBy ?? `exit code ${code}`);
        reject(new Error(`The engine stopped (${cause}). Set ROOMWRIGHT_DEBUG=1 to see its output.`));
      }
    });
    engine.send(job);
  });
}
