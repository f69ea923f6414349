import { cutUp, joinByBond } from "../structure/parts.ts";
import type { Piece } from "../structure/piece-shape.ts";
import { VoxelGraph } from "../structure/voxel-graph.ts";
import type { Voxel } from "../structure/voxel-table.ts";

/** Voxels that hang together, and which side their seeds are on. It has none where no seed reaches it. */
export interface Share {
  voxels: Piece;
  isInside?: boolean;
}

/** Grows two sides from their seeds, so that they meet at creases, changes of colour and narrow joints. */
export function divideBySeeds(voxels: Piece, seeds: ReadonlyMap<Voxel, boolean>): Share[] {
  const parts = cutUp(new VoxelGraph(voxels), voxels, [], (voxel) => seeds.get(voxel));
  const sides = new Map([...parts].map((part) => [part, seeds.get(part.voxels[0])]));
  joinByBond(parts, (small, large) => {
    const side = sides.get(large) ?? sides.get(small);
    if ((sides.get(small) ?? side) !== side) return false;
    sides.set(large, side);
    return true;
  });
  return [...parts].map((part) => ({ voxels: part.voxels, isInside: sides.get(part) }));
}
