import type { Gpu } from "../../gpu/gpu.ts";
import type { Scope } from "../../gpu/scope.ts";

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
  /** Compares what the last run computed with what is known to be right. */
  verify?(): Promise<Finding[]>;
}

/** A measure of how wrong a result is, and the most that a sound device gives. */
export interface Finding {
  what: string;
  error: number;
  limit: number;
}

/** An error that is not a number fails. */
export const holds = ({ error, limit }: Finding): boolean => error <= limit;

/** Warms a benchmark up, and gives the `timeOnce` of its median run, and what `verify` found. */
export function measure<Timing extends { seconds: number }>(
  gpu: Gpu,
  { prepare, runs }: Benchmark,
  timeOnce: (workload: Workload) => Promise<Timing>,
): Promise<Timing & { findings: Finding[] }> {
  return gpu.scoped(async (scope) => {
    const workload = await prepare(scope);
    await (workload.warmUp ?? workload.run)();
    await gpu.finish();
    const timings: Timing[] = [];
    while (timings.length < runs) timings.push(await timeOnce(workload));
    const median = timings.sort((a, b) => a.seconds - b.seconds)[Math.floor(runs / 2)];
    return { ...median, findings: (await workload.verify?.()) ?? [] };
  });
}

/** How many of `values` are further than `tolerance` from what is expected. */
export function countWrong(
  values: ArrayLike<number>,
  expected: (index: number) => number,
  tolerance = 0,
): number {
  let wrong = 0;
  for (let i = 0; i < values.length; i++) if (!(Math.abs(values[i] - expected(i)) <= tolerance)) wrong++;
  return wrong;
}
