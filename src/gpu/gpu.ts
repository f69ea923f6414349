import { makeStructuredView } from "webgpu-utils";
import { FailureWatch } from "./failure-watch.ts";
import { GpuLostError, GpuMemoryError } from "./gpu-error.ts";
import type { Kernel } from "./kernel.ts";
import { type KernelTime, KernelTimer } from "./kernel-timer.ts";
import { Scope } from "./scope.ts";

/** By WGSL variable name: a buffer, a texture, or for a uniform block its fields. Unused names are ignored. */
export type Bindings = Record<string, GPUBuffer | object>;

/** Threads along x, y and z, or a buffer that holds three workgroup counts at `offset`. */
export type Extent = number | readonly number[] | { indirect: GPUBuffer; offset?: number };

export interface AdapterDescription {
  name: string;
  software: boolean;
}

const UNIFORM_ARENA_BYTES = 1 << 16;
const UNIFORM_ALIGNMENT = 256;
const MAX_WORKGROUPS_PER_AXIS = 65535;
const TIMESTAMPS: GPUFeatureName = "timestamp-query";

/** Records kernels on one device and submits them in batches. */
export class Gpu {
  readonly #pipelines = new Map<Kernel, { pipeline: GPUComputePipeline; layout: GPUBindGroupLayout }>();
  readonly #uniformBytes = new ArrayBuffer(UNIFORM_ARENA_BYTES);
  readonly #uniforms: GPUBuffer;
  readonly #failures: FailureWatch;
  #uniformsUsed = 0;
  #encoder?: GPUCommandEncoder;
  #pass?: GPUComputePassEncoder;
  #timer?: KernelTimer;

  constructor(
    readonly device: GPUDevice,
    readonly adapter: AdapterDescription,
  ) {
    this.#failures = new FailureWatch(device);
    this.#uniforms = this.createBuffer(UNIFORM_ARENA_BYTES, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
  }

  /** Opens a device with WebGPU's default limits, which every kernel fits. */
  static async open(adapter: GPUAdapter): Promise<Gpu> {
    const { vendor, architecture, device, description, isFallbackAdapter } = adapter.info;
    const name = [vendor, architecture, device, description].filter(Boolean).join(" ");
    const software = isFallbackAdapter || /llvmpipe|swiftshader|software|basic render/i.test(name);
    const requiredFeatures = adapter.features.has(TIMESTAMPS) ? [TIMESTAMPS] : [];
    return new this(await adapter.requestDevice({ requiredFeatures }), { name, software });
  }

  /** Runs `work` with a scope whose buffers are freed when it ends, however it ends. */
  async scoped<T>(work: (scope: Scope) => Promise<T>): Promise<T> {
    const scope = new Scope(this);
    try {
      return await work(scope);
    } finally {
      scope.dispose();
    }
  }

  /** The caller frees it. If there was no memory for it, the next `finish` or `read` throws. */
  createBuffer(size: number, usage: GPUBufferUsageFlags): GPUBuffer {
    const limit = this.device.limits.maxBufferSize;
    if (size > limit)
      throw new GpuMemoryError(
        `a buffer of ${Math.ceil(size / 2 ** 20)} MiB is past its limit of ${limit / 2 ** 20}`,
      );
    return this.#failures.watch("out-of-memory", () => this.device.createBuffer({ size, usage }));
  }

  createTexture(descriptor: GPUTextureDescriptor): GPUTexture {
    return this.#failures.watch("out-of-memory", () => this.device.createTexture(descriptor));
  }

  /** Runs a library that uses the device itself, so that its failures reach the next `finish` or `read` too. */
  async watched<T>(work: () => Promise<T>): Promise<T> {
    const ends = [this.#failures.begin("out-of-memory"), this.#failures.begin("validation")];
    try {
      return await work();
    } finally {
      for (const end of ends) end();
    }
  }

  /** Runs `work`, and returns the time that each of its kernels took, by label. A device with no clock gives none. */
  timed(work: () => Promise<unknown>): Promise<Map<string, KernelTime>> {
    return this.scoped(async (scope) => {
      const timer = new KernelTimer(scope);
      if (this.device.features.has(TIMESTAMPS)) this.#timer = timer;
      try {
        await work();
      } finally {
        this.#timer = undefined;
      }
      await this.finish();
      return timer.read();
    });
  }

  /**
   * Records a kernel. A count of threads too large for one axis wraps into y, so a
   * one-dimensional kernel takes its index from `flat_index` in `shaders/gpu/index.wgsl`.
   */
  dispatch(kernel: Kernel, bindings: Bindings, extent: Extent): void {
    const { pipeline, layout } = this.#compiled(kernel);
    if (this.#uniformsUsed > UNIFORM_ARENA_BYTES / 2) this.submit();
    const entries = kernel.reflection.bindings.map(({ name, binding, uniform }): GPUBindGroupEntry => {
      const value = bindings[name];
      if (!value) throw new Error(`Kernel ${kernel.label} needs a value for ${name}.`);
      if ("createView" in value) return { binding, resource: (value as GPUTexture).createView() };
      if (!uniform || "mapAsync" in value) return { binding, resource: { buffer: value as GPUBuffer } };
      const offset = this.#uniformsUsed;
      makeStructuredView(uniform, this.#uniformBytes, offset).set(value);
      this.#uniformsUsed += Math.ceil(uniform.size / UNIFORM_ALIGNMENT) * UNIFORM_ALIGNMENT;
      return { binding, resource: { buffer: this.#uniforms, offset, size: uniform.size } };
    });
    // Only a whole pass can be timed, so kernels share one unless they are.
    const timestampWrites = this.#timer?.timestampWrites(kernel.label);
    if (!this.#pass || timestampWrites) this.#pass = this.#commands().beginComputePass({ timestampWrites });
    this.#pass.setPipeline(pipeline);
    this.#pass.setBindGroup(0, this.device.createBindGroup({ layout, entries }));
    if (typeof extent === "object" && "indirect" in extent) {
      this.#pass.dispatchWorkgroupsIndirect(extent.indirect, extent.offset ?? 0);
      return;
    }
    const [x, y, z] = workgroupCounts(extent, kernel.reflection.workgroupSize);
    if (x * y * z > 0) this.#pass.dispatchWorkgroups(x, y, z);
  }

  /** Records a render pass, in order with the kernels. */
  render(descriptor: GPURenderPassDescriptor, draw: (pass: GPURenderPassEncoder) => void): void {
    const timestampWrites = this.#timer?.timestampWrites(descriptor.label ?? "render pass");
    const pass = this.#commands().beginRenderPass({ ...descriptor, timestampWrites });
    draw(pass);
    pass.end();
  }

  clear(buffer: GPUBuffer, bytes = buffer.size): void {
    this.#commands().clearBuffer(buffer, 0, bytes);
  }

  copy(from: GPUBuffer, to: GPUBuffer, bytes = from.size, fromOffset = 0, toOffset = 0): void {
    this.#commands().copyBufferToBuffer(from, fromOffset, to, toOffset, bytes);
  }

  /** Writes after everything recorded so far. */
  write(buffer: GPUBuffer, data: ArrayBufferView, offset = 0): void {
    this.submit();
    this.device.queue.writeBuffer(
      buffer,
      offset,
      data.buffer as ArrayBuffer,
      data.byteOffset,
      data.byteLength,
    );
  }

  /** Sends what was recorded. Long jobs call it often, since a watchdog times each submission. */
  submit(): void {
    if (!this.#encoder) return;
    // Whatever was wrong with a buffer, a binding or a kernel makes these commands invalid.
    this.#failures.watch("validation", () => {
      const commands = this.#commands().finish();
      this.device.queue.writeBuffer(this.#uniforms, 0, this.#uniformBytes, 0, this.#uniformsUsed);
      this.device.queue.submit([commands]);
    });
    new Uint8Array(this.#uniformBytes, 0, this.#uniformsUsed).fill(0);
    this.#uniformsUsed = 0;
    this.#encoder = undefined;
  }

  /** Waits for everything recorded so far, and throws if any of it failed. */
  async finish(): Promise<void> {
    this.submit();
    await this.device.queue.onSubmittedWorkDone().catch(this.#lose);
    await this.#failures.check();
  }

  async read(buffer: GPUBuffer, bytes = buffer.size, offset = 0): Promise<ArrayBuffer> {
    if (bytes === 0) return new ArrayBuffer(0);
    const staging = this.createBuffer(bytes, GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST);
    try {
      this.copy(buffer, staging, bytes, offset);
      await this.finish();
      await staging.mapAsync(GPUMapMode.READ).catch(this.#lose);
      await this.#failures.check();
      return staging.getMappedRange().slice(0);
    } finally {
      staging.destroy();
    }
  }

  /** A wait is cut short only by the device's loss, which may be reported later. */
  readonly #lose = ({ message }: Error): void => this.#failures.record(new GpuLostError(message));

  #commands(): GPUCommandEncoder {
    this.#pass?.end();
    this.#pass = undefined;
    this.#encoder ??= this.device.createCommandEncoder();
    return this.#encoder;
  }

  #compiled(kernel: Kernel): { pipeline: GPUComputePipeline; layout: GPUBindGroupLayout } {
    let compiled = this.#pipelines.get(kernel);
    if (!compiled) {
      const { label, code, entryPoint } = kernel;
      const module = this.device.createShaderModule({ label, code });
      const pipeline = this.device.createComputePipeline({
        label,
        layout: "auto",
        compute: { module, entryPoint },
      });
      compiled = { pipeline, layout: pipeline.getBindGroupLayout(0) };
      this.#pipelines.set(kernel, compiled);
    }
    return compiled;
  }
}

function workgroupCounts(threads: number | readonly number[], size: number[]): number[] {
  if (typeof threads !== "number") return [0, 1, 2].map((i) => Math.ceil((threads[i] ?? 1) / (size[i] ?? 1)));
  const groups = Math.ceil(threads / size[0]);
  const rows = Math.max(1, Math.ceil(groups / MAX_WORKGROUPS_PER_AXIS));
  return [Math.ceil(groups / rows), rows, 1];
}
