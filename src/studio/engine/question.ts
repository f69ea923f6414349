import type { PackOptions } from "../../pipeline/run.ts";
import type { Settings } from "../../pipeline/settings.ts";
import type { Workbench } from "../../pipeline/workbench.ts";

/** What a question is answered from, in the engine's worker. */
export interface Context {
  bench: Workbench;
  /** Those of the result that it is about. */
  settings: Settings;
  /** The pack takes seconds to load, so only what generates asks for it. */
  generator(): Promise<PackOptions>;
  signal: AbortSignal;
  /** Tells the asker how far the answer is, with any plain data. */
  report(progress: unknown): void;
}

/** Arguments and answers are plain data. */
export type Questions = Record<string, (context: Context, ...args: never[]) => Promise<unknown>>;
