import { proxy } from "comlink";
import type { RunEvent, Scene } from "../../pipeline/scene.ts";
import type { Settings } from "../../pipeline/settings.ts";
import { connect } from "./connect.ts";
import type { Engine } from "./engine.worker.ts";
import type { Source } from "./source.ts";

const engine = connect<Engine>(
  () => new Worker(new URL("./engine.worker.ts", import.meta.url), { type: "module" }),
);

/**
 * Reconstructs in the engine's worker. A cancelled or failed run ends the worker: that is prompt even in
 * the middle of a model, frees all that the run held, and leaves the next run a sound device.
 */
export async function runEngine(
  source: Source,
  settings: Settings,
  signal: AbortSignal,
  onEvent: (event: RunEvent) => void,
): Promise<Scene> {
  const packUrl = new URL("pack/", document.baseURI).href;
  const stop = (): void => engine.close();
  signal.addEventListener("abort", stop);
  try {
    return await engine.call((run) => run({ source, settings, packUrl }, proxy(onEvent)));
  } catch (error) {
    // After a cancel, the worker may already be another run's.
    if (!signal.aborted) stop();
    throw error;
  } finally {
    signal.removeEventListener("abort", stop);
  }
}
