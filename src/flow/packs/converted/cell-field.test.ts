import { range } from "d3-array";
import { Tensor } from "onnxruntime-common";
import { expect, test } from "vitest";
import { mat4, vec3 } from "../../../geometry/transform.ts";
import { isClosed } from "../../../metrics/is-closed.ts";
import { generatedSurface } from "../../../surface/generated-surface.ts";
import { gpu, scope } from "../../../testing/gpu.ts";
import { voxelCount } from "../../../volume/grid.ts";
import { cellField } from "./cell-field.ts";
import { Voxels } from "./voxels.ts";

const [CENTRE, RADIUS] = [[0.1, -0.2, 0.3], 0.07];
const beyond = (point) => vec3.distance(point, CENTRE) - RADIUS;

test.each([0.5, 40])(
  "a shell of cells around a ball, with distances times %d, gives the solid ball",
  async (gain) => {
    const near = (cell) =>
      Math.abs(beyond([cell >> 12, (cell >> 6) & 63, cell & 63].map((at) => (at + 0.5) / 64 - 0.5))) < 1 / 64;
    const voxels = Voxels.ofCells(64, range(64 ** 3).filter(near));
    const { coords, count } = voxels.subdivided().subdivided();
    const raw = new Float32Array(count * 101);
    for (const row of range(count)) {
      for (const corner of range(8)) {
        const point = range(3).map((axis) => (coords[row * 3 + axis] + ((corner >> axis) & 1)) / 256 - 0.5);
        raw[row * 101 + corner] = gain * beyond(point) + 1 / 256;
        raw.set([point[2] > CENTRE[2] ? 9 : -9, 0, -9], row * 101 + 53 + corner * 6);
      }
    }
    const { field } = await cellField(scope, voxels, mat4.uniformScaling(2), async (onTile) => {
      await onTile(0, new Tensor(raw.slice(0, 1000 * 101)));
      await onTile(1000, new Tensor(raw.slice(1000 * 101)));
    });

    const inside = new Float32Array(await gpu.read(field.distances)).filter(
      (distance) => distance < 0,
    ).length;
    expect(inside / ((4 / 3) * Math.PI * (RADIUS * 256) ** 3)).toBeCloseTo(1, 1);
    expect(voxelCount(field.grid)).toBeLessThan(60 ** 3);
    const mesh = await generatedSurface(gpu, field);
    expect(isClosed(mesh)).toBe(true);
    const vertices = range(0, mesh.positions.length, 3).map((i) => ({
      point: vec3.scale([...mesh.positions.subarray(i, i + 3)], 0.5),
      colour: [...mesh.colors.subarray(i, i + 3)],
    }));
    expect(Math.max(...vertices.map(({ point }) => Math.abs(beyond(point)))) * 256).toBeLessThan(0.05);
    const top = vertices.find(({ point }) => point[2] > CENTRE[2] + RADIUS / 2);
    const bottom = vertices.find(({ point }) => point[2] < CENTRE[2] - RADIUS / 2);
    expect([top.colour, bottom.colour].flat().map((value) => Math.round(value / 127.5))).toEqual([
      2, 1, 0, 0, 1, 0,
    ]);
  },
);

test("no voxels give no surface", async () => {
  const { field } = await cellField(scope, Voxels.ofCells(64, []), mat4.identity(), async () => {});
  expect((await generatedSurface(gpu, field)).indices).toHaveLength(0);
});
