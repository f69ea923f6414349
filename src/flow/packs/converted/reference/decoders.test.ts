import { cross, range } from "d3-array";
import { expect, test } from "vitest";
import { mat4 } from "../../../../geometry/transform.ts";
import { scope } from "../../../../testing/gpu.ts";
import {
  expectGaussians,
  expectNear,
  floatsIn,
  networks,
  skipWithoutReference,
} from "../../../../testing/reference-pack.ts";
import { everyRow, readVectors } from "../../../../testing/reference-vectors.ts";
import { marchingCubes } from "../../../../volume/marching-cubes.ts";
import { cellField } from "../cell-field.ts";
import { collected, decodeCells, subdivide } from "../decode-cells.ts";
import { decodeGaussians } from "../decode-gaussians.ts";
import { decodeOccupancy, occupancyInputs } from "../decode-occupancy.ts";
import { decodeTrunk } from "../decode-trunk.ts";
import { withinLimit, withoutInterior } from "../prune-voxels.ts";
import { Voxels } from "../voxels.ts";

skipWithoutReference();

test("occupancy", async () => {
  const vectors = await readVectors("occupancy");
  const latent = Float32Array.from(vectors.latent, (_, i) => vectors.latent[(i % 8) * 4096 + (i >> 3)]);
  const { inputs, grids } = occupancyInputs(networks, latent);
  const outputs = await networks.run(scope, "occupancy-decoder", inputs, [
    "middle_block",
    "upsampled0",
    "logits",
  ]);
  for (const [level, [label, name, step]] of [
    ["middle_block", "middle_block.s3", 3],
    ["upsampled0", "blocks2.s5", 5],
    ["logits", "logits.s3", 3],
  ].entries()) {
    const [{ side, rows }, { data, dims }] = [grids[level], outputs[label]];
    const along = range(0, side, step);
    const sampled = cross(
      range(dims[1]),
      along,
      along,
      along,
      (k, x, y, z) => data[rows[(x * side + y) * side + z] * dims[1] + k],
    );
    expectNear(name, sampled, vectors[name], 1e-4);
  }
  const occupied = await decodeOccupancy(networks, latent);
  expectNear("coords", occupied.coords, vectors.coords, 0);
  expectNear(
    "logits_at_coords",
    Array.from(occupied.cells(), (cell) => outputs.logits.data[grids[2].rows[cell]]),
    vectors.logits_at_coords,
    1e-4,
  );
});

test.each(["solid", "large", "even"])("pruning: %s", async (name) => {
  const vectors = await readVectors("pruning");
  const cellsIn = (part) =>
    range(64 ** 3).filter((cell) => (vectors[`${name}.${part}`][cell >> 3] >> (cell & 7)) & 1);
  const pruned = withoutInterior(Voxels.ofCells(64, cellsIn("occupied")));
  const { voxels, factor } = withinLimit(pruned);
  expectNear("pruned", pruned.cells(), cellsIn("pruned"), 0);
  expectNear("final", voxels.cells(), cellsIn("final"), 0);
  expect(factor).toBe(vectors[`${name}.downsample_factor`][0]);
});

test("gaussians", async () => {
  const vectors = await readVectors("gaussians");
  const given = [new Voxels(64, vectors.coords), vectors.latent];
  const { values } = await decodeTrunk(networks, "gaussian-decoder", ...given, {
    ...networks.manifest.sizes.gaussians,
    blocks: 1,
  });
  expectNear("block0", values, vectors.block0, 1e-4);
  expectNear("raw", await decodeGaussians(networks, ...given, "raw"), vectors.raw, 1e-4);
  expectGaussians(await decodeGaussians(networks, ...given), vectors, 3, 1e-5, 1e-4);
});

const rawCells = async (voxels, latent) =>
  (await collected(voxels.count * 64, 101, (keep) => decodeCells(networks, voxels, latent, keep))).values;

test("mesh-head", async () => {
  const vectors = await readVectors("mesh-head");
  const voxels = new Voxels(64, vectors.coords);
  const trunk = await decodeTrunk(networks, "mesh-decoder", voxels, vectors.latent);
  expectNear("trunk", everyRow(trunk.values, 256, 7), vectors["trunk.s7"], 1e-4);
  const finer = await collected(373 * 8, 64, (keep) =>
    subdivide(networks, 0, voxels.subdivided(), trunk, keep),
  );
  expectNear("upsample0", everyRow(finer.values, 64, 23), vectors["upsample0.s23"], 1e-4);
  expectNear("cells", everyRow(voxels.subdivided().subdivided().coords, 3, 23), vectors["cells.s23"], 0);
  expectNear("raw", everyRow(await rawCells(voxels, vectors.latent), 101, 23), vectors["raw.s23"], 1e-4);
});

test("mesh-small, whose FlexiCubes mesh lies within a cell of our marching cubes", async () => {
  const vectors = await readVectors("mesh-small");
  const voxels = new Voxels(64, vectors.coords);
  expectNear("raw", await rawCells(voxels, vectors.latent), vectors.raw, 1e-4);
  const { field } = await cellField(scope, voxels, mat4.identity(), (keep) =>
    decodeCells(networks, voxels, vectors.latent, keep),
  );
  const mesh = await marchingCubes(scope, field.grid, field.distances);
  const triples = (values, width) => range(0, values.length, width).map((i) => values.subarray(i, i + 3));
  const [ours, theirs] = [triples(await floatsIn(mesh.vertices), 4), triples(vectors.vertices, 3)];
  const meanCells = (from, to) =>
    from.reduce(
      (sum, a) => sum + Math.min(...to.map((b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]))) * 256,
      0,
    ) / from.length;
  expectNear("vertex to vertex, in cells", [meanCells(ours, theirs), meanCells(theirs, ours)], [0, 0], 0.7);
});
