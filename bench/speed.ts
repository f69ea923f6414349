// Times every stage and kernel of the engine: npm run bench [-- PART-OF-A-NAME ...]
import { openGpu } from "../src/cli/open-gpu.ts";
import type { Gpu } from "../src/gpu/gpu.ts";
import { Kernel } from "../src/gpu/kernel.ts";
import type { KernelTime } from "../src/gpu/kernel-timer.ts";
import type { Benchmark, Workload } from "./benchmark.ts";
import { ENGINE_BENCHMARKS } from "./engine-benchmarks.ts";
import { splatBenchmarks } from "./splat-benchmarks.ts";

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

function time(gpu: Gpu, { prepare, runs }: Benchmark): Promise<Timing> {
  return gpu.scoped(async (scope) => {
    const workload = await prepare(scope);
    await (workload.warmUp ?? workload.run)();
    await gpu.finish();
    const timings: Timing[] = [];
    while (timings.length < runs) timings.push(await timeOnce(gpu, workload));
    return timings.sort((a, b) => a.seconds - b.seconds)[Math.floor(runs / 2)];
  });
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
const all = [...splatBenchmarks(gpu), ...ENGINE_BENCHMARKS];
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
  const timing = await time(gpu, benchmark);
  print(benchmark.name, timing);
  for (const label of timing.kernels.keys()) missed.delete(label);
}
if (chosen.length === all.length && missed.size > 0) console.log(`\nNot timed: ${[...missed].join(", ")}`);
