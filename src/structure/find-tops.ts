import { median } from "d3-array";
import { Outline } from "./outline.ts";
import type { Piece } from "./piece-shape.ts";
import { columnOf, type VoxelGraph } from "./voxel-graph.ts";
import type { Voxel } from "./voxel-table.ts";

/** A level surface that faces up. Lengths are in voxels, which are 2 cm in a room. */
export interface Top {
  voxels: Piece;
  height: number;
  columns: Set<number>;
  outline: Outline;
}

const LEVEL = 0.9;
const RIM = 3;
const MIN_COLUMNS = 150;
/** A dome or a heap has fewer of its voxels than this at one height. */
const MIN_FLAT_SHARE = 0.7;

/** Highest first. */
export function findTops(graph: VoxelGraph, voxels: Piece): Top[] {
  const facingUp = voxels.filter(({ normal }) => normal[1] > LEVEL);
  const tops = graph.components(facingUp).flatMap((patch) => {
    const height = median(patch, ({ centre }) => centre[1]) ?? 0;
    const flat = patch.filter(({ centre }) => Math.abs(centre[1] - height) < 1.25);
    const columns = new Set(flat.map(columnOf));
    if (columns.size < MIN_COLUMNS || flat.length < MIN_FLAT_SHARE * patch.length) return [];
    return [{ voxels: flat, height, columns, outline: new Outline(withRim(graph, flat, height)) }];
  });
  return tops.sort((a, b) => b.height - a.height);
}

/** Near an edge, normals lean. So the top goes on a little, through voxels at its height that have none above them. */
function withRim(graph: VoxelGraph, flat: Piece, height: number): Piece {
  const isRim = (voxel: Voxel): boolean =>
    Math.abs(voxel.centre[1] - height) < 0.75 &&
    graph.neighbours(voxel).every(({ centre }) => centre[1] < height + 1);
  const all = new Set(flat);
  for (let step = 0, edge = flat; step < RIM; step++) {
    edge = [...new Set(edge.flatMap((voxel) => graph.neighbours(voxel)))].filter(
      (voxel) => !all.has(voxel) && isRim(voxel),
    );
    for (const voxel of edge) all.add(voxel);
  }
  return [...all];
}
