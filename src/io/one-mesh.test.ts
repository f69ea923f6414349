import { expect, test } from "vitest";
import { texelAt } from "../geometry/mesh.ts";
import { Random } from "../geometry/random.ts";
import { sampleSurface } from "../geometry/sample-surface.ts";
import { oneMesh } from "./one-mesh.ts";

const plain = {
  positions: Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0),
  colors: new Uint8Array(9).fill(77),
  indices: Uint32Array.of(0, 1, 2),
};
const ramp = new Uint8Array(64 * 4).map((_, i) => (i % 4 ? 255 : Math.abs((i >> 2) - 32) * 7));
const tiled = {
  ...plain,
  texture: { width: 64, height: 1, texels: ramp, uvs: Float32Array.of(-1, 0, 2, 0, -1, 1) },
};

test("an atlas shows a repeating texture and a plain colour as the parts did", () => {
  const joined = oneMesh([tiled, plain]);
  expect(joined.texture.uvs.every((uv) => uv >= 0 && uv <= 1)).toBe(true);
  expect([...texelAt(joined.texture, joined.texture.uvs.subarray(6))]).toEqual([77, 77, 77]);
  const [before, after] = [tiled, { ...joined, indices: plain.indices }].map(
    (mesh) => sampleSurface(mesh, 200, new Random(0)).colors,
  );
  expect(Math.max(...before.map((value, i) => Math.abs(value - after[i])))).toBeLessThanOrEqual(7);
});
