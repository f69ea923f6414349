import type { InferenceSession, Tensor } from "onnxruntime-common";
import type { Gpu } from "../gpu/gpu.ts";
import type { Scope } from "../gpu/scope.ts";
import { encodeOnnx } from "./graph-builder/encode-onnx.ts";

/** onnxruntime-web or onnxruntime-node, as the caller loaded it. */
export interface OnnxRuntime {
  ort: { InferenceSession: typeof InferenceSession; Tensor: typeof Tensor };
  /** With `webgpu`, `gpu` must be on onnxruntime's own device, and tensors never leave it. */
  provider: "webgpu" | "wasm" | "cpu" | "cuda";
  gpu: Gpu;
}

export interface GraphOptions {
  /** For one of many graphs that hold gigabytes together. It keeps no memory between runs, and its halves stay halves. */
  isLarge?: boolean;
  /** The files of weights that the graph names. */
  externalData?: { path: string; data: Uint8Array }[];
}

/** The model y = Identity(x). A session on it starts a provider, or shows that it cannot start. */
export const SMALLEST_MODEL = encodeOnnx({
  nodes: [{ operator: "Identity", inputs: ["x"], output: "y" }],
  tensors: [],
  inputs: [{ name: "x", type: "float32" }],
  outputs: [{ name: "y", type: "float32" }],
});

export class Graph {
  readonly #outputs = new Set<Tensor>();

  private constructor(
    private readonly gpu: Gpu,
    private readonly session: InferenceSession,
  ) {}

  static async load(
    { ort, provider, gpu }: OnnxRuntime,
    bytes: Uint8Array,
    { isLarge, externalData }: GraphOptions = {},
  ): Promise<Graph> {
    const options: InferenceSession.SessionOptions =
      provider === "webgpu"
        ? {
            executionProviders: ["webgpu"],
            preferredOutputLocation: "gpu-buffer",
          }
        : // Idle threads that spin would take the cores of a software adapter.
          { executionProviders: [provider], extra: { session: { intra_op: { allow_spinning: "0" } } } };
    if (externalData) options.externalData = externalData;
    if (isLarge) {
      // Optimising widens halves once, at twice the memory. Only an adapter that cannot read them needs that.
      const widens = provider === "webgpu" && !gpu.device.features.has("shader-f16");
      options.graphOptimizationLevel = widens ? "basic" : "disabled";
      options.enableCpuMemArena = options.enableMemPattern = false;
    }
    const create = (): Promise<InferenceSession> =>
      ort.InferenceSession.create(bytes, { ...options, logSeverityLevel: 3 });
    return new Graph(gpu, await gpu.watched(create));
  }

  get inputNames(): readonly string[] {
    return this.session.inputNames;
  }

  /** The outputs last as long as both `scope` and the graph. */
  async run(
    scope: Scope,
    inputs: Record<string, Tensor>,
    wanted = this.session.outputNames,
  ): Promise<Record<string, Tensor>> {
    // The runtime submits its own commands, so ours must be ahead of them in the queue.
    this.gpu.submit();
    const outputs = await this.gpu.watched(() => this.session.run(inputs, wanted));
    for (const tensor of Object.values(outputs)) {
      this.#outputs.add(tensor);
      scope.defer(() => this.#outputs.delete(tensor) && tensor.dispose());
    }
    return outputs;
  }

  release(): Promise<void> {
    // An output on the GPU is the session's memory, and freeing it after the session crashes the runtime.
    this.gpu.submit();
    for (const tensor of this.#outputs) tensor.dispose();
    this.#outputs.clear();
    return this.session.release();
  }
}

/** A buffer of floats as a graph's input. It is copied only if the graph runs off the GPU. */
export async function tensorOf(
  { ort, provider, gpu }: OnnxRuntime,
  buffer: GPUBuffer,
  dims: number[],
): Promise<Tensor> {
  if (provider === "webgpu") return ort.Tensor.fromGpuBuffer(buffer, { dataType: "float32", dims });
  const bytes = dims.reduce((product, length) => product * length, 4);
  return new ort.Tensor(new Float32Array(await gpu.read(buffer, bytes)), dims);
}

/** A graph's output of floats as an input that lasts as long as `scope`, even once that graph is gone. */
export async function keepTensor(runtime: OnnxRuntime, scope: Scope, tensor: Tensor): Promise<Tensor> {
  if (tensor.location !== "gpu-buffer")
    return new runtime.ort.Tensor(tensor.data as Float32Array, tensor.dims);
  const buffer = scope.buffer(Math.ceil(tensor.size / 4) * 16);
  storeTensor(scope.gpu, tensor, buffer);
  return tensorOf(runtime, buffer, [...tensor.dims]);
}

/** Puts a graph's output of floats in `buffer`, `offset` bytes in. */
export function storeTensor(gpu: Gpu, tensor: Tensor, buffer: GPUBuffer, offset = 0): void {
  if (tensor.location === "gpu-buffer") gpu.copy(tensor.gpuBuffer, buffer, tensor.size * 4, 0, offset);
  else gpu.write(buffer, tensor.data as Float32Array, offset);
}
