import { range } from "d3-array";
import type { Tensor } from "onnxruntime-common";
import { decodeTrunk } from "./decode-trunk.ts";
import { EPSILON } from "./graphs/layers.ts";
import { subdivisionChannels } from "./graphs/mesh-decoder.ts";
import type { Networks, Tensors } from "./networks.ts";
import { type Rows, takeRows } from "./rows.ts";
import type { Voxels } from "./voxels.ts";

/** A multiple of 8, so that no parent's children are split. */
const TILE_ROWS = 16384;

/** Gets some rows from `first` on. The tensor lasts only for the call. */
export type OnTile = (first: number, tile: Tensor) => void | Promise<void>;

/** The mesh decoder: 101 numbers for each of a voxel's 64 cells. All at once they can be a gigabyte, so they come in tiles. */
export async function decodeCells(
  networks: Networks,
  voxels: Voxels,
  latent: Float32Array,
  onTile: OnTile,
): Promise<void> {
  if (voxels.count === 0) return;
  const trunk = await decodeTrunk(networks, "mesh-decoder", voxels, latent);
  const finer = voxels.subdivided();
  const [[width]] = subdivisionChannels(networks.manifest.sizes.mesh);
  const rows = await collected(finer.count, width, (keep) => subdivide(networks, 0, finer, trunk, keep));
  await subdivide(networks, 1, finer.subdivided(), rows, onTile);
}

/** From the rows of the parents of `fine` to its own. */
export async function subdivide(
  networks: Networks,
  level: number,
  fine: Voxels,
  parents: Rows,
  onTile: OnTile,
): Promise<void> {
  const { mesh } = networks.manifest.sizes;
  /** A tile's convolution gets only the rows that it reads: its own neighbours' or, with `shift`, their parents'. */
  const convolve = async (output: string, source: Rows, shift: number, use: OnTile): Promise<void> => {
    const moments = groupMoments(networks, source, mesh.normGroups);
    const placeOf = new Int32Array(source.values.length / source.width).fill(-1);
    for (const first of range(0, fine.count, TILE_ROWS)) {
      const count = Math.min(TILE_ROWS, fine.count - first);
      const table = fine.neighbours(first, count);
      const read: number[] = [];
      for (let i = 0; i < table.length; i++) {
        const row = table[i] >> shift;
        if (row < 0) continue;
        if (placeOf[row] < 0) placeOf[row] = read.push(row) - 1;
        table[i] = placeOf[row];
      }
      for (const row of read) placeOf[row] = -1;
      const own = parents.values.slice((first / 8) * parents.width, ((first + count) / 8) * parents.width);
      const inputs = {
        ...moments,
        rows: takeRows(networks, source, read),
        neighbours: networks.tensor(table, 27, count),
        parents: networks.tensor(own, count / 8, parents.width),
      };
      await networks.runtime.gpu.scoped(async (scope) =>
        use(first, (await networks.run(scope, "mesh-decoder", inputs, [output]))[output]),
      );
    }
  };
  const [width] = subdivisionChannels(mesh)[level];
  const halfway = await collected(fine.count, width, (keep) => convolve(`halfway${level}`, parents, 3, keep));
  await convolve(`subdivided${level}`, halfway, 0, onTile);
}

export async function collected(
  count: number,
  width: number,
  make: (keep: OnTile) => Promise<void>,
): Promise<Rows> {
  const values = new Float32Array(count * width);
  await make(async (first, tile) => values.set((await tile.getData()) as Float32Array, first * width));
  return { values, width };
}

/** A group norm's `mean`, and one over its deviation, for each channel. Sums of millions need doubles. */
function groupMoments(networks: Networks, { values, width }: Rows, groups: number): Tensors {
  const [sums, squares] = [new Float64Array(groups), new Float64Array(groups)];
  const size = width / groups;
  for (let i = 0, group = 0; i < values.length; group = (group + 1) % groups) {
    for (const end = i + size; i < end; i++) {
      sums[group] += values[i];
      squares[group] += values[i] ** 2;
    }
  }
  const count = values.length / groups;
  const byChannel = (of: (group: number) => number): Tensor =>
    networks.tensor(Float32Array.from(range(width), (channel) => of(Math.floor(channel / size))));
  return {
    mean: byChannel((group) => sums[group] / count),
    gain: byChannel((group) => (squares[group] / count - (sums[group] / count) ** 2 + EPSILON) ** -0.5),
  };
}
