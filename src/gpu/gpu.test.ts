import { expect, test } from "vitest";
import indexWgsl from "#shaders/gpu/index.wgsl?raw";
import { openGpu } from "../cli/open-gpu.ts";
import { gpu, scope } from "../testing/gpu.ts";
import { blamingGpu } from "./blaming-gpu.ts";
import { GpuError, GpuLostError, GpuMemoryError } from "./gpu-error.ts";
import { Kernel } from "./kernel.ts";

const add = new Kernel("add", [
  indexWgsl,
  `struct Params { amount: u32, count: u32 }
  @group(0) @binding(0) var<uniform> params: Params;
  @group(0) @binding(1) var<storage, read_write> values: array<u32>;
  @compute @workgroup_size(GROUP_SIZE)
  fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let i = flat_index(id, groups);
    if (i < params.count) { values[i] += params.amount; }
  }`,
]);

test("every dispatch keeps its own uniforms, across more than one batch", async () => {
  const values = scope.buffer(16);
  for (let amount = 1; amount <= 400; amount++)
    gpu.dispatch(add, { values, params: { amount, count: 3 } }, 3);
  expect([...new Uint32Array(await gpu.read(values))]).toEqual([80200, 80200, 80200, 0]);
});

test("a dispatch past the limit of one axis reaches every element once", async () => {
  const count = 65535 * 64 + 1000;
  const values = scope.buffer(count * 4);
  gpu.dispatch(add, { values, params: { amount: 1, count } }, count);
  expect(new Uint32Array(await gpu.read(values)).every((value) => value === 1)).toBe(true);
});

test("timing counts each dispatch within it under its kernel's label, and changes no result", async () => {
  const values = scope.buffer(2 ** 22);
  const addOne = (count) => gpu.dispatch(add, { values, params: { amount: 1, count } }, count);
  addOne(1);
  // More than one set of timestamps holds.
  const times = await gpu.timed(async () => {
    for (let i = 0; i < 2100; i++) addOne(i === 2099 ? 2 ** 20 : 1);
  });
  addOne(1);
  expect([...times]).toEqual([["add", { dispatches: 2100, seconds: expect.toSatisfy((s) => s > 0) }]]);
  expect([...new Uint32Array(await gpu.read(values, 8))]).toEqual([2102, 1]);
});

test("a failed dispatch is an error, never a buffer of zeros", async () => {
  const other = await openGpu();
  // The event may come at any time, so nothing may rest on it.
  other.device.onuncapturederror = () => {};
  await other.scoped(async (own) => {
    const destroyed = own.buffer(16);
    destroyed.destroy();
    other.dispatch(add, { values: destroyed, params: { amount: 1, count: 1 } }, 1);
    await expect(other.read(own.buffer(16))).rejects.toThrow(GpuError);
  });
  other.device.destroy();
});

test("a device that is lost before or during a read gives no data", async () => {
  for (const during of [false, true]) {
    const other = await openGpu();
    const values = other.createBuffer(16, GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC);
    other.dispatch(add, { values, params: { amount: 1, count: 4 } }, 4);
    if (!during) other.device.destroy();
    const reading = other.read(values);
    other.device.destroy();
    await expect(reading).rejects.toThrow(GpuLostError);
  }
});

test("memory that could not be had fails every later read, and is named as the cause", async () => {
  const other = await openGpu();
  other.device.onuncapturederror = () => {};
  await other.scoped(async (own) => {
    expect(() => own.buffer(2 ** 40)).toThrow(GpuMemoryError);
    const sound = own.upload(Uint32Array.of(1, 2, 3, 4));
    expect(new Uint32Array(await other.read(sound))[3]).toBe(4);
    // It is within every limit, and takes 256 GiB.
    const texture = own.texture({
      size: [8192, 8192, 256],
      format: "rgba32float",
      usage: GPUTextureUsage.COPY_SRC,
    });
    const encoder = other.device.createCommandEncoder();
    encoder.copyTextureToBuffer({ texture }, { buffer: sound }, [1, 1]);
    await other.watched(async () => other.device.queue.submit([encoder.finish()]));
    await expect(other.read(sound)).rejects.toThrow(GpuMemoryError);
    await expect(other.finish()).rejects.toThrow(/ran out of memory/);
  });
  other.device.destroy();
});

test("a job's result or its own error leaves only while the device is sound", async () => {
  const other = await openGpu();
  const jobs = { answer: async () => 42, refuse: () => Promise.reject(new RangeError("no")) };
  const api = blamingGpu(jobs, () => other);
  expect(await api.answer()).toBe(42);
  await expect(api.refuse()).rejects.toThrow(RangeError);
  other.device.destroy();
  await other.device.lost;
  await expect(api.answer()).rejects.toThrow(GpuLostError);
  await expect(api.refuse()).rejects.toThrow(GpuLostError);
});
