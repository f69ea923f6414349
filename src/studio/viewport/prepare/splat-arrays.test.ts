import { range } from "d3-array";
import { expect, test } from "vitest";
import { mat4 } from "../../../geometry/transform.ts";
import { readPly } from "../../../io/ply.ts";
import { splatsIn } from "../../../io/splat-ply.ts";
import { writeSplatPly } from "../../../io/write-splat-ply.ts";
import { packGaussians } from "../../../splat/gaussians.ts";
import { splatArrays, WIDENING } from "./splat-arrays.ts";

// Its long axis is turned from x to between x and y.
const gaussian = {
  mean: [1, 2, 3],
  opacity: 0.8,
  rotation: [0, 0, Math.sin(Math.PI / 8), Math.cos(Math.PI / 8)],
  scale: [3, 1, 2],
  color: [0.2, 0.4, 1],
};
const columns = () => splatsIn(readPly(writeSplatPly([gaussian]))).columns;
const near = (values) => values.map((value) => expect.closeTo(value, 3));

test.each([
  ["a user's file", { columns: columns(), origin: [1, 0, 0] }],
  ["a pack's own", { packed: packGaussians([gaussian]), objectFromOwn: mat4.translation([-1, 0, 0]) }],
])("%s gives Gaussians in their object's frame", (_, source) => {
  const { centres, covariances, colors } = splatArrays(source);
  expect([...centres]).toEqual(near([0, 2, 3]));
  expect([...covariances].map((value) => value / WIDENING)).toEqual(near([5, 4, 0, 5, 0, 4]));
  expect([...colors]).toEqual([51, 102, 255, 204]);
});

test("harmonics go from a PLY's order, by channel, to three.js's, by coefficient", () => {
  const rest = range(24).map((k) => [`f_rest_${k}`, Float32Array.of(k / 128)]);
  const own = [...columns()].filter(([name]) => !name.startsWith("f_rest_"));
  const { harmonics } = splatArrays({ columns: new Map([...own, ...rest]), origin: [0, 0, 0] });
  const [first, second] = harmonics.map(({ buffer }) =>
    Array.from(new Uint8Array(buffer), (byte) => byte - 128),
  );
  expect(harmonics.map(({ length }) => length)).toEqual([3, 4]);
  expect(first.slice(0, 9)).toEqual([0, 8, 16, 1, 9, 17, 2, 10, 18]);
  expect(second.slice(0, 4)).toEqual([3, 11, 19, 4]);
});
