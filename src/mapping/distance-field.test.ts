import { min, range } from "d3-array";
import { expect, test } from "vitest";
import { Random } from "../geometry/random.ts";
import { vec3 } from "../geometry/transform.ts";
import { gpu, scope } from "../testing/gpu.ts";
import { DistanceField, FIELD_REACH } from "./distance-field.ts";
import { VOXEL } from "./voxel-grid.ts";

test.each([1, 2, 3])("distances are those of a search over all voxels, seed %i", async (seed) => {
  const random = new Random(seed);
  const grid = { origin: [-32, -8, 16], size: [2, 24, 24] };
  const balls = range(5).map(() => ({
    centre: vec3.add(
      grid.origin,
      [64, 24, 24].map((side) => random.between(0, side)),
    ),
    radius: random.between(0.8, 6),
  }));
  const isOpen = (voxel) =>
    vec3.subtract(voxel, grid.origin).every((at, axis) => at >= 0 && at < [64, 24, 24][axis]) &&
    balls.every(({ centre, radius }) => vec3.distance(centre, voxel) > radius);
  const words = new Uint32Array(2 * 24 * 24 * 4);
  for (const i of range(64 * 24 * 24))
    if (isOpen(vec3.add(grid.origin, [i % 64, Math.floor(i / 64) % 24, Math.floor(i / 64 / 24)])))
      words[(i >> 5) * 4] |= 1 << (i & 31);
  const field = new DistanceField();
  await field.refresh({ gpu, grid, voxels: scope.upload(words) });

  const offsets = range(17 ** 3).map((i) =>
    [i % 17, Math.floor(i / 17) % 17, Math.floor(i / 289)].map((at) => at - 8),
  );
  const cells = [
    ...range(25).map(() => random.integer(0, field.cellCount - 1)),
    ...balls.map(({ centre }) => field.cellAt(vec3.scale(centre, VOXEL))),
  ];
  for (const cell of cells.filter((index) => index >= 0)) {
    const voxel = field.positionOf(cell).map((metres) => Math.round(metres / VOXEL));
    const others = offsets.filter((offset) => isOpen(vec3.add(voxel, offset)) !== isOpen(voxel));
    const expected = Math.min(FIELD_REACH, min(others, (offset) => vec3.length(offset) * VOXEL) ?? Infinity);
    expect(field.atCell(cell)).toBeCloseTo(isOpen(voxel) ? expected : -expected, 2);
    expect(field.at(field.positionOf(cell))).toBeCloseTo(field.atCell(cell), 6);
  }
});
