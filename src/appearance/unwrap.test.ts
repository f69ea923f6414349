import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../geometry/random.ts";
import { FURNITURE } from "../procedural/furniture.ts";
import { unwrap } from "./unwrap.ts";

const withFlags = (mesh) => ({ ...mesh, measured: new Uint8Array(mesh.positions.length / 3) });
const cornersOf = ({ positions, indices }) =>
  Array.from({ length: indices.length / 3 }, (_, t) =>
    [...indices.subarray(t * 3, t * 3 + 3)].map((v) => positions.subarray(v * 3, v * 3 + 3)).join(),
  ).sort();

/** The share of the covered texels that two triangles both hold. */
function overlap({ mesh, uvs, width, height }) {
  const owners = new Uint8Array(width * height);
  for (let t = 0; t < mesh.indices.length; t += 3) {
    const corners = [...mesh.indices.subarray(t, t + 3)].map((v) => [
      uvs[v * 2] * width,
      uvs[v * 2 + 1] * height,
    ]);
    const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
    for (let y = Math.floor(Math.min(...ys)); y < Math.max(...ys); y++) {
      for (let x = Math.floor(Math.min(...xs)); x < Math.max(...xs); x++) {
        const sides = corners.map(
          ([x0, y0], k) =>
            (corners[(k + 1) % 3][0] - x0) * (y + 0.51 - y0) -
            (corners[(k + 1) % 3][1] - y0) * (x + 0.47 - x0),
        );
        if (sides.every((side) => side > 0) || sides.every((side) => side < 0)) owners[y * width + x]++;
      }
    }
  }
  return owners.filter((count) => count > 1).length / owners.filter(Boolean).length;
}

test("unwrapping keeps every triangle, inside the atlas, and lays none over another", () =>
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom("vessel", "lamp", "table", "plant"), (seed, kind) => {
      const mesh = withFlags(FURNITURE[kind](new Random(seed)));
      const atlas = unwrap(mesh, 0.01);
      expect(cornersOf(atlas.mesh)).toEqual(cornersOf(mesh));
      expect(atlas.uvs.every((value) => value > 0 && value < 1)).toBe(true);
      expect(overlap(atlas)).toBe(0);
    }),
    { seed: 1, numRuns: 8 },
  ));

test("a ramp that winds over itself is cut", () => {
  const steps = 60;
  const positions = Array.from({ length: steps + 1 }, (_, i) =>
    [0.3, 0.6].flatMap((radius) => [radius * Math.cos(i / 5), i / 100, radius * Math.sin(i / 5)]),
  ).flat();
  const indices = Array.from({ length: steps }, (_, i) => [0, 2, 1, 1, 2, 3].map((k) => i * 2 + k)).flat();
  const ramp = {
    positions: Float32Array.from(positions),
    indices: Uint32Array.from(indices),
    colors: new Uint8Array(positions.length),
  };
  expect(overlap(unwrap(withFlags(ramp), 0.005))).toBeLessThan(0.005);
});
