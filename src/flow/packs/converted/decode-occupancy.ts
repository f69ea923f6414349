import type { Mat4 } from "../../../geometry/transform.ts";
import type { Scope } from "../../../gpu/scope.ts";
import { cube, gridOver } from "../../../volume/grid.ts";
import type { ShapeField } from "../../../volume/shape-field.ts";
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

/** Occupied voxels as a solid with no colour, in a rim of air that closes it. */
export function occupancyField(scope: Scope, { side, coords }: Voxels, worldFromCube: Mat4): ShapeField {
  const [across, reach] = [side + 2, 0.5 + 1 / side];
  const distances = new Float32Array(across ** 3).fill(1);
  for (let i = 0; i < coords.length; i += 3)
    distances[coords[i] + 1 + across * (coords[i + 1] + 1 + across * (coords[i + 2] + 1))] = -1;
  return {
    grid: gridOver({ min: cube(-reach), max: cube(reach) }, cube(across), worldFromCube),
    distances: scope.upload(distances),
    colors: scope.buffer(distances.byteLength),
  };
}
