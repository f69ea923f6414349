import type { Scope } from "../src/gpu/scope.ts";

export interface Benchmark {
  name: string;
  /** How many times it is run. The run with the median time is shown. */
  runs: number;
  /** What it does here is not timed. */
  prepare(scope: Scope): Promise<Workload>;
}

export interface Workload {
  /** It may return the seconds of its stages. */
  run(): Promise<Record<string, number> | undefined>;
  /** Compiles the kernels, where a whole run would take too long for that. */
  warmUp?(): Promise<unknown>;
}
