import { InferenceSession, Tensor } from "onnxruntime-web/webgpu";
import type { Gpu } from "../../src/gpu/gpu.ts";

/** One run of a graph on the WebGPU provider. */
export interface GraphRun {
  graphBytes: number;
  dispatches: number;
  /** Where each input and output lay, by name. */
  inputs: Record<string, string>;
  outputs: Record<string, string>;
  /** The largest difference from the `wasm` provider on the same inputs, over its largest value. */
  error: number;
}

export interface Watch {
  runs: GraphRun[];
  /** Buffers read back to the CPU so far, but for the watch's own. */
  readbacks: number;
}

/** From now on, counts what each WebGPU session does, and repeats each of its runs on `wasm`. */
export function watchGraphs(gpu: Gpu): Watch {
  const watch: Watch = { runs: [], readbacks: 0 };
  let dispatches = 0;
  countCalls(GPUComputePassEncoder.prototype, "dispatchWorkgroups", () => dispatches++);
  countCalls(GPUBuffer.prototype, "mapAsync", () => watch.readbacks++);

  const onCpu = async (tensors: Record<string, Tensor>): Promise<Record<string, Tensor>> => {
    const copies = { ...tensors };
    for (const [name, tensor] of Object.entries(tensors)) {
      if (tensor.location !== "gpu-buffer") continue;
      copies[name] = new Tensor(
        new Float32Array(await gpu.read(tensor.gpuBuffer, tensor.size * 4)),
        tensor.dims,
      );
      watch.readbacks--;
    }
    return copies;
  };

  const { create } = InferenceSession;
  const createWatched = async (
    bytes: Uint8Array,
    options: InferenceSession.SessionOptions,
  ): Promise<InferenceSession> => {
    const session = await create(bytes, options);
    if (options.executionProviders?.[0] === "wasm") return session;
    const twin = await create(bytes, { executionProviders: ["wasm"] });
    const run = session.run.bind(session);
    const runWatched = async (inputs: Record<string, Tensor>): Promise<Record<string, Tensor>> => {
      const before = dispatches;
      const outputs = await run(inputs);
      watch.runs.push({
        graphBytes: bytes.length,
        dispatches: dispatches - before,
        inputs: locations(inputs),
        outputs: locations(outputs),
        error: largestError(await onCpu(outputs), await twin.run(await onCpu(inputs))),
      });
      return outputs;
    };
    return Object.assign(session, { run: runWatched });
  };
  Object.assign(InferenceSession, { create: createWatched });
  return watch;
}

function countCalls<T extends object>(prototype: T, method: keyof T, count: () => void): void {
  const original = prototype[method] as (...args: unknown[]) => unknown;
  Object.assign(prototype, {
    [method](...args: unknown[]) {
      count();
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
