import fc from "fast-check";
import { expect, test } from "vitest";
import { gpu, scope } from "../testing/gpu.ts";
import { PrefixSum } from "./scan.ts";

test("the first `count` values are summed, and the rest are left alone", async () => {
  const input = Uint32Array.from({ length: 20_000 }, (_, i) => (i * 7919) % 101);
  const prefixSum = new PrefixSum(scope, input.length);
  const property = fc.asyncProperty(fc.nat(input.length), async (count) => {
    const values = scope.upload(input);
    prefixSum.scan(values, input.length, scope.upload(Uint32Array.of(count)));
    let sum = 0;
    const expected = input.map((value, i) => {
      sum += value;
      return i < count ? sum : value;
    });
    expect(new Uint32Array(await gpu.read(values)).join()).toBe(expected.join());
  });
  await fc.assert(property, { seed: 1, numRuns: 15, examples: [[0], [1], [128], [129], [16_384], [20_000]] });
});

test("a sum too large for 32 bits stays at the largest value", async () => {
  const values = scope.upload(new Uint32Array(300).fill(2 ** 24));
  new PrefixSum(scope, 300).scan(values, 300);
  const sums = new Uint32Array(await gpu.read(values));
  expect([sums[254], sums[255], sums[299]]).toEqual([255 * 2 ** 24, 2 ** 32 - 1, 2 ** 32 - 1]);
});
