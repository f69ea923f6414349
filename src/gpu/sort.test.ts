import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../geometry/random.ts";
import { gpu, scope } from "../testing/gpu.ts";
import { RadixSort } from "./sort.ts";

test("any count of keys of any width is sorted, and equal keys keep their order", async () => {
  const sorter = new RadixSort(scope, 5000);
  const property = fc.asyncProperty(fc.nat(5000), fc.integer({ min: 1, max: 32 }), async (count, bits) => {
    const random = new Random(count, bits);
    const keys = Uint32Array.from({ length: count }, () => random.integer(0, 2 ** bits - 1));
    const places = keys.map((_, i) => i);
    gpu.write(sorter.keys, keys);
    gpu.write(sorter.values, places);
    sorter.sort(scope.upload(Uint32Array.of(count)), bits);
    const expected = [...places].sort((a, b) => keys[a] - keys[b]);
    expect([...new Uint32Array(await gpu.read(sorter.values, count * 4))]).toEqual(expected);
    expect([...new Uint32Array(await gpu.read(sorter.keys, count * 4))]).toEqual(
      expected.map((i) => keys[i]),
    );
  });
  const examples = [0, 1, 512, 513, 5000].map((count) => [count, 32]);
  await fc.assert(property, { seed: 1, numRuns: 25, examples });
});
