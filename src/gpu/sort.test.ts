import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../geometry/random.ts";
import { gpu, scope } from "../testing/gpu.ts";
import { RadixSort } from "./sort.ts";

test.each([false, true])(
  "any keys are sorted, and equal ones keep their order (teams: %s)",
  async (teams) => {
    const sorter = new RadixSort(scope, 5000, teams);
    const property = fc.asyncProperty(fc.nat(5000), fc.integer({ min: 1, max: 32 }), async (count, bits) => {
      const random = new Random(count, bits);
      const keys = Uint32Array.from({ length: count }, () => random.integer(0, 2 ** bits - 1));
      const places = keys.map((_, i) => i);
      gpu.write(sorter.keys, keys);
      const values = places.map((i) => i * 3);
      gpu.write(sorter.values, values);
      const size = scope.upload(Uint32Array.of(count));
      sorter.sort(size, bits);
      const expected = [...places].sort((a, b) => keys[a] - keys[b]);
      expect([...new Uint32Array(await gpu.read(sorter.values, count * 4))]).toEqual(
        expected.map((i) => values[i]),
      );
      expect([...new Uint32Array(await gpu.read(sorter.keys, count * 4))]).toEqual(
        expected.map((i) => keys[i]),
      );
      const origins = scope.buffer(count * 4);
      gpu.write(sorter.keys, keys);
      sorter.sort(size, bits, origins);
      expect([...new Uint32Array(await gpu.read(origins, count * 4))]).toEqual(expected);
    });
    const examples = [0, 1, 1024, 1025, 5000].map((count) => [count, 32]);
    await fc.assert(property, { seed: 1, numRuns: 15, examples });
  },
);
