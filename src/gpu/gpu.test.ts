import { expect, test } from "vitest";
import indexWgsl from "#shaders/gpu/index.wgsl?raw";
import { openGpu } from "../cli/open-gpu.ts";
import { gpu, scope } from "../testing/gpu.ts";
import { GpuError } from "./gpu.ts";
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
  await other.scoped(async (own) => {
    const destroyed = own.buffer(16);
    destroyed.destroy();
    other.dispatch(add, { values: destroyed, params: { amount: 1, count: 1 } }, 1);
    await expect(other.read(own.buffer(16))).rejects.toThrow(GpuError);
  });
  other.device.destroy();
});
