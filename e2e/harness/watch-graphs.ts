import { InferenceSession, Tensor } from "onnxruntime-web/webgpu";
import type { Gpu } from "../../src/gpu/gpu.ts";

/** One run of a graph on the WebGPU provider. */
export interface GraphRun {
  graphBytes: number;
  dispatches: number;
  /** Buffers read back to the CPU. */
  readbacks: number;
  /** The bytes of the largest buffer that it made. */
  largestBuffer: number;
  /** Where each input and output lay, by name. */
  inputs: Record<string, string>;
  outputs: Record<string, string>;
  /** The largest difference from the `wasm` provider on the same inputs, over its largest value. */
  error: number;
}

/**
 * From now on, lists what each WebGPU session does, and repeats each of its runs on `wasm`.
 * A graph whose size in bytes is in `leftOnWasm` runs only there. With `forbidsCpu`, a graph
 * fails to load if any of its operators would fall back to the CPU.
 */
export function watchGraphs(gpu: Gpu, leftOnWasm: number[], { forbidsCpu = false } = {}): GraphRun[] {
  const runs: GraphRun[] = [];
  const calls = { dispatches: 0, readbacks: 0, largestBuffer: 0 };
  countCalls(GPUComputePassEncoder.prototype, "dispatchWorkgroups", () => calls.dispatches++);
  countCalls(GPUBuffer.prototype, "mapAsync", () => calls.readbacks++);
  countCalls(GPUDevice.prototype, "createBuffer", ({ size }: GPUBufferDescriptor) => {
    calls.largestBuffer = Math.max(calls.largestBuffer, size);
  });

  const onCpu = async (tensors: Record<string, Tensor>): Promise<Record<string, Tensor>> => {
    const copies = { ...tensors };
    for (const [name, tensor] of Object.entries(tensors)) {
      if (tensor.location !== "gpu-buffer") continue;
      copies[name] = new Tensor(
        new Float32Array(await gpu.read(tensor.gpuBuffer, tensor.size * 4)),
        tensor.dims,
      );
    }
    return copies;
  };

  const { create } = InferenceSession;
  const createWatched = async (
    bytes: Uint8Array,
    options: InferenceSession.SessionOptions,
  ): Promise<InferenceSession> => {
    const twin = await create(bytes, { executionProviders: ["wasm"] });
    if (options.executionProviders?.[0] === "wasm") return twin;
    const runTwin = twin.run.bind(twin);
    const runOnWasm = async (inputs: Record<string, Tensor>): Promise<Record<string, Tensor>> =>
      runTwin(await onCpu(inputs));
    if (leftOnWasm.includes(bytes.length)) return Object.assign(twin, { run: runOnWasm });
    const extra = { session: { disable_cpu_ep_fallback: String(Number(forbidsCpu)) } };
    const session = await create(bytes, { ...options, extra, logSeverityLevel: 4 });
    const run = session.run.bind(session);
    const runWatched = async (inputs: Record<string, Tensor>): Promise<Record<string, Tensor>> => {
      calls.largestBuffer = 0;
      const before = { ...calls };
      const outputs = await run(inputs);
      runs.push({
        graphBytes: bytes.length,
        dispatches: calls.dispatches - before.dispatches,
        readbacks: calls.readbacks - before.readbacks,
        largestBuffer: calls.largestBuffer,
        inputs: locations(inputs),
        outputs: locations(outputs),
        error: largestError(await onCpu(outputs), await runOnWasm(inputs)),
      });
      return outputs;
    };
    return Object.assign(session, { run: runWatched });
  };
  Object.assign(InferenceSession, { create: createWatched });
  return runs;
}

function countCalls<T extends object, First>(
  prototype: T,
  method: keyof T,
  count: (first: First) => void,
): void {
  const original = prototype[method] as (...args: unknown[]) => unknown;
  Object.assign(prototype, {
    [method](...args: unknown[]) {
      count(args[0] as First);
      return original.apply(this, args);
    },
  });
}

function locations(tensors: Record<string, Tensor>): Record<string, string> {
  return Object.fromEntries(Object.entries(tensors).map(([name, { location }]) => [name, location]));
}

function largestError(actual: Record<string, Tensor>, expected: Record<string, Tensor>): number {
  const largest = (values: Float32Array): number =>
    values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const errors = Object.entries(expected).map(([name, { data }]) => {
    const [got, wanted] = [actual[name].data, data] as Float32Array[];
    return largest(wanted.map((value, i) => value - got[i])) / (largest(wanted) || 1);
  });
  return Math.max(...errors);
}
