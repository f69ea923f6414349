import type { Networks, Tensors } from "./networks.ts";
import { LATENT, LATENT_CHANNELS } from "./sizes.ts";
import { Voxels } from "./voxels.ts";

/** The decoder's inputs, and its three grids. */
export function occupancyInputs(
  networks: Networks,
  latent: Float32Array,
  side = LATENT,
): { inputs: Tensors; grids: Voxels[] } {
  const grids = [Voxels.all(side)];
  while (grids.length < 3) grids.push(grids[grids.length - 1].subdivided());
  const inputs: Tensors = { x: networks.tensor(latent, side ** 3, LATENT_CHANNELS) };
  for (const [i, grid] of grids.entries())
    inputs[`neighbours.${i}`] = networks.tensor(grid.neighbours(), 27, grid.count);
  return { inputs, grids };
}

export async function decodeOccupancy(networks: Networks, latent: Float32Array): Promise<Voxels> {
  const { inputs, grids } = occupancyInputs(networks, latent);
  const logits = await networks.read("occupancy-decoder", inputs, "logits");
  return Voxels.ofCells(
    grids[2].side,
    grids[2].cells().filter((_, row) => logits[row] > 0),
  );
}
