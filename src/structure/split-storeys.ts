import { findTops } from "./find-tops.ts";
import type { Piece } from "./piece-shape.ts";
import { VoxelGraph } from "./voxel-graph.ts";

// In voxels, which are 2 cm in a room.
/** A level surface is a floor if it is larger than any table (8 square metres), or overhead and larger than a bunk. */
const [FLOOR_COLUMNS, OVERHEAD_COLUMNS, OVERHEAD] = [20_000, 6000, 100];
/** From the ceiling below to the floor above. */
const SLAB = 25;
const CLEARANCE = 2.5;
const RIM = 10;

export interface Storey {
  floorHeight: number;
  voxels: Piece;
}

/** Takes away the floors above the lowest, such as an upper storey's or a stage's, and tells what stands on each. */
export function splitStoreys(voxels: Piece): Storey[] {
  const facingUp = voxels.filter(({ normal }) => normal[1] > 0.5);
  const floors = findTops(new VoxelGraph(facingUp), facingUp).filter(
    ({ columns, height }) => columns.size > (height > OVERHEAD ? OVERHEAD_COLUMNS : FLOOR_COLUMNS),
  );
  const storeys = [...floors.map(({ height }) => height), 0].map(
    (floorHeight): Storey => ({ floorHeight, voxels: [] }),
  );
  for (const voxel of voxels) {
    const level = floors.findIndex(({ height, outline }) => {
      const above = voxel.centre[1] - height;
      // An upper floor goes on where it was not seen, but a stage ends at its edge.
      return height > OVERHEAD ? above > -SLAB : outline.distanceTo(voxel) < (above > CLEARANCE ? RIM : 2);
    });
    const storey = storeys[level < 0 ? floors.length : level];
    if (level < 0 || voxel.centre[1] > storey.floorHeight + CLEARANCE) storey.voxels.push(voxel);
  }
  return storeys;
}
