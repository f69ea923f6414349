// Times every stage and kernel of the engine: npm run bench [-- PART-OF-A-NAME ...]
import { openGpu } from "../src/cli/open-gpu.ts";
import { holds, measure, type Workload } from "../src/experiments/benchmarks/benchmark.ts";
import { KERNEL_BENCHMARKS } from "../src/experiments/benchmarks/kernel-benchmarks.ts";
import { splatBenchmarks } from "../src/experiments/benchmarks/splat-benchmarks.ts";
import type { Gpu } from "../src/gpu/gpu.ts";
import { Kernel } from "../src/gpu/kernel.ts";
import type { KernelTime } from "../src/gpu/kernel-timer.ts";
import { ENGINE_BENCHMARKS } from "./engine-benchmarks.ts";

interface Timing {
  seconds: number;
  cpuSeconds: number;
  stages?: Record<string, number>;
  kernels: Map<string, KernelTime>;
}

async function timeOnce(gpu: Gpu, workload: Workload): Promise<Timing> {
  const timing: Omit<Timing, "kernels"> = { seconds: 0, cpuSeconds: 0 };
  const kernels = await gpu.timed(async () => {
    const [start, cpuAtStart] = [performance.now(), process.cpuUsage()];
    timing.stages = await workload.run();
    await gpu.finish();
    const { user, system } = process.cpuUsage(cpuAtStart);
    timing.seconds = (performance.now() - start) / 1e3;
    timing.cpuSeconds = (user + system) / 1e6;
  });
  return { ...timing, kernels };
}

function print(name: string, { seconds, cpuSeconds, stages = {}, kernels }: Timing): void {
  const row = (label: string, taken: number, note = ""): void =>
    console.log(`${label.padEnd(42)}${(taken * 1e3).toFixed(2).padStart(11)} ms  ${note}`.trimEnd());
  console.log();
  row(name, seconds, `${(cpuSeconds * 1e3).toFixed(0)} ms of CPU`);
  for (const [stage, taken] of Object.entries(stages)) row(`  stage ${stage}`, taken);
  for (const [label, kernel] of [...kernels].sort(([, a], [, b]) => b.seconds - a.seconds))
    row(`    ${label}`, kernel.seconds, `x ${kernel.dispatches}`);
}

const gpu = await openGpu();
const filters = process.argv.slice(2);
const all = [...KERNEL_BENCHMARKS, ...splatBenchmarks(gpu), ...ENGINE_BENCHMARKS];
const chosen = all.filter(({ name }) => filters.length === 0 || filters.some((part) => name.includes(part)));
if (chosen.length === 0) {
  console.error(
    `No benchmark's name holds ${filters.join(" or ")}. They are:\n${all.map(({ name }) => name).join("\n")}`,
  );
  process.exit(1);
}
console.log(`Adapter: ${gpu.adapter.name}`);
const missed = new Set(Kernel.labels);
for (const benchmark of chosen) {
  const timing = await measure(gpu, benchmark, (workload) => timeOnce(gpu, workload));
  print(benchmark.name, timing);
  for (const { what, error } of timing.findings.filter((finding) => !holds(finding))) {
    console.log(`  WRONG: ${error} ${what}`);
    process.exitCode = 1;
  }
  for (const label of timing.kernels.keys()) missed.delete(label);
}
if (chosen.length === all.length && missed.size > 0) console.log(`\nNot timed: ${[...missed].join(", ")}`);
