import { decode } from "fast-png";
import { expect, test } from "vitest";
import { encodeWithSharp } from "./encode-with-sharp.ts";

test.each([
  [8, Uint8Array],
  [16, Uint16Array],
])("every value of %i bits comes back exactly", async (bits, Values) => {
  const values = Values.from({ length: 2 ** bits }, (_, i) => i * 40_503);
  const png = decode(await encodeWithSharp({ width: 16, height: values.length / 16, values }));
  expect([png.depth, png.channels]).toEqual([bits, 1]);
  expect(values.filter((value, i) => value !== png.data[i])).toHaveLength(0);
});
