import type { Gpu } from "../gpu/gpu.ts";
import { Scope } from "../gpu/scope.ts";

/** Going back and forth between two settings then costs nothing, and memory stays that of two runs. */
const RUNS_KEPT = 2;

/** The results of stages, by all that they depend on. Each owns the buffers that it made. */
export class Memo {
  readonly #entries = new Map<string, { value: unknown; scope: Scope; lastRun: number }>();
  #run = 0;

  constructor(readonly gpu: Gpu) {}

  has(key: string): boolean {
    return this.#entries.has(key);
  }

  async get<T>(key: string, make: (scope: Scope) => Promise<T>): Promise<T> {
    let entry = this.#entries.get(key);
    if (!entry) {
      const scope = new Scope(this.gpu);
      try {
        entry = { value: await make(scope), scope, lastRun: 0 };
      } catch (error) {
        scope.dispose();
        throw error;
      }
      this.#entries.set(key, entry);
    }
    entry.lastRun = this.#run;
    return entry.value as T;
  }

  /** Forgets what the last runs had no use for. */
  endRun(): void {
    this.#run++;
    this.#forget(this.#run - RUNS_KEPT);
  }

  dispose(): void {
    this.#forget(Infinity);
  }

  #forget(beforeRun: number): void {
    for (const [key, { scope, lastRun }] of this.#entries) {
      if (lastRun >= beforeRun) continue;
      scope.dispose();
      this.#entries.delete(key);
    }
  }
}

export const keyOf = (...parts: unknown[]): string => JSON.stringify(parts);
