import { group, range } from "d3-array";
import type { Networks } from "./networks.ts";
import { type Rows, takeRows } from "./rows.ts";
import { LATENT_CHANNELS } from "./sizes.ts";
import type { Voxels } from "./voxels.ts";

/** Two full windows. Longer tiles would spend more on scores between windows, which are thrown away. */
const TILE_ROWS = 1024;

/** Runs a decoder's transformer, whose attention stays within windows, on a few whole windows at a time. */
export async function decodeTrunk(
  networks: Networks,
  network: "mesh-decoder" | "gaussian-decoder",
  voxels: Voxels,
  latent: Float32Array,
  { width, blocks, window } = networks.manifest.sizes[network === "mesh-decoder" ? "mesh" : "gaussians"],
): Promise<Rows> {
  const inputs = {
    latent: networks.tensor(latent, voxels.count, LATENT_CHANNELS),
    coords: networks.tensor(voxels.coords, voxels.count, 3),
  };
  const rows = { width, values: await networks.read(network, inputs, "embedded") };
  for (const block of range(blocks)) {
    const shift = block % 2 ? window >> 1 : 0;
    const windowOf = voxels.cells(voxels.side, (at) => Math.floor((at + shift) / window));
    const tiles: number[][] = [[]];
    for (const members of group(range(voxels.count), (row) => windowOf[row]).values()) {
      if (tiles[0].length + members.length > TILE_ROWS) tiles.unshift([]);
      tiles[0].push(...members);
    }
    for (const tile of tiles) {
      const windows = networks.tensor(Float32Array.from(tile, (row) => windowOf[row]));
      const result = await networks.read(
        network,
        { rows: takeRows(networks, rows, tile), windows },
        `block${block}`,
      );
      for (const [i, row] of tile.entries())
        rows.values.set(result.subarray(i * width, (i + 1) * width), row * width);
    }
  }
  return rows;
}
