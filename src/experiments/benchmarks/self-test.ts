import type { Pack } from "../../flow/pack.ts";
import type { Gpu } from "../../gpu/gpu.ts";
import { type Benchmark, type Finding, measure } from "./benchmark.ts";
import { KERNEL_BENCHMARKS } from "./kernel-benchmarks.ts";
import { modelBenchmarks } from "./model-benchmarks.ts";
import { splatBenchmarks } from "./splat-benchmarks.ts";

export interface CheckResult {
  seconds: number;
  findings: Finding[];
}

/**
 * The benchmarks that know their answers and take a moment on a GPU. A software adapter gets the smaller ones, and
 * runs each once.
 */
export function selfTestChecks(gpu: Gpu, loadPack: () => Promise<Pack>): Benchmark[] {
  const { software } = gpu.adapter;
  const splats = splatBenchmarks(gpu).filter(({ name }) =>
    name.endsWith(software ? "fine/10k" : "fine/100k"),
  );
  const all = [...KERNEL_BENCHMARKS, ...splats, ...modelBenchmarks(loadPack)];
  return software ? all.map((check) => ({ ...check, runs: 1 })) : all;
}

export function runCheck(gpu: Gpu, check: Benchmark): Promise<CheckResult> {
  return measure(gpu, check, async (workload) => {
    const start = performance.now();
    await workload.run();
    await gpu.finish();
    return { seconds: (performance.now() - start) / 1000 };
  });
}
