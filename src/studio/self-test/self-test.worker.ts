import { expose } from "comlink";
import type { Benchmark } from "../../experiments/benchmarks/benchmark.ts";
import { type CheckResult, runCheck, selfTestChecks } from "../../experiments/benchmarks/self-test.ts";
import type { OnnxRuntime } from "../../flow/onnx.ts";
import type { Pack } from "../../flow/pack.ts";
import { blamingGpu } from "../../gpu/blaming-gpu.ts";
import { fetchPack } from "../engine/fetch-pack.ts";
import { openRuntime } from "../engine/open-runtime.ts";

/** What the checks run on. */
export interface Device {
  adapter: string;
  software: boolean;
  provider: string;
  features: string[];
  checks: string[];
}

let runtime: OnnxRuntime | undefined;
let pack: Promise<Pack> | undefined;

/** The device is opened as the engine opens it, so that what passes here holds there. */
async function open(packUrl: string): Promise<OnnxRuntime & { checks: Benchmark[] }> {
  runtime ??= await openRuntime();
  const opened = runtime;
  const loadPack = (): Promise<Pack> => {
    pack ??= fetchPack(packUrl, opened);
    return pack;
  };
  return { ...opened, checks: selfTestChecks(opened.gpu, loadPack) };
}

const api = {
  async describe(packUrl: string): Promise<Device> {
    const { gpu, provider, checks } = await open(packUrl);
    const { name: adapter, software } = gpu.adapter;
    const features = [...gpu.device.features].sort();
    return { adapter, software, provider, features, checks: checks.map(({ name }) => name) };
  },
  async run(packUrl: string, index: number): Promise<CheckResult> {
    const { gpu, checks } = await open(packUrl);
    return runCheck(gpu, checks[index]);
  },
};

export type SelfTestApi = typeof api;
expose(blamingGpu(api, () => runtime?.gpu));
