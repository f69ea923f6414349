import FlatQueue from "flatqueue";
import { MIN_STANDING_VOXELS, type Piece, stands } from "./piece-shape.ts";
import type { VoxelGraph } from "./voxel-graph.ts";
import type { Voxel } from "./voxel-table.ts";

/** In voxels. */
const BLOCK = 8;
/** Two things that stand are one if their contact, over the root of the smaller one's size, is above this. */
const MIN_BOND = 2.5;

interface Part {
  voxels: Piece;
  /** The number of touching pairs of voxels. */
  contacts: Map<Part, number>;
  /** Counts its merges, so that an outdated bond is recognised. */
  version: number;
  stands?: boolean;
}

/**
 * Separates things that only touch, such as a chair and its table. It cuts the voxels into blocks and
 * joins them again, strongest bond first, but never joins two parts that each stand by themselves at a weak one.
 */
export function splitNeighbours(graph: VoxelGraph, voxels: Piece): Piece[] {
  if (voxels.length < 2 * MIN_STANDING_VOXELS) return [voxels];
  const sameBlock = (a: Voxel, b: Voxel): boolean =>
    a.cell.every((value, axis) => Math.floor(value / BLOCK) === Math.floor(b.cell[axis] / BLOCK));
  const parts = new Set(
    graph
      .components(voxels, sameBlock)
      .map((block): Part => ({ voxels: block, contacts: new Map(), version: 0 })),
  );
  const partOf = new Map([...parts].flatMap((part) => part.voxels.map((voxel) => [voxel, part])));
  for (const [voxel, part] of partOf) {
    for (const neighbour of graph.neighbours(voxel)) {
      const other = partOf.get(neighbour);
      if (other && other !== part) part.contacts.set(other, (part.contacts.get(other) ?? 0) + 1);
    }
  }

  const bond = (a: Part, b: Part): number =>
    (a.contacts.get(b) ?? 0) / Math.sqrt(Math.min(a.voxels.length, b.voxels.length));
  const queue = new FlatQueue<[Part, Part, number]>();
  const offer = (a: Part): void => {
    for (const b of a.contacts.keys()) queue.push([a, b, a.version + b.version], -bond(a, b));
  };
  parts.forEach(offer);
  for (let next = queue.pop(); next; next = queue.pop()) {
    const [a, b, versions] = next;
    if (a.version + b.version !== versions) continue;
    const [small, large] = a.voxels.length < b.voxels.length ? [a, b] : [b, a];
    if (bond(a, b) < MIN_BOND && standsAlone(small) && standsAlone(large)) continue;
    absorb(large, small);
    parts.delete(small);
    offer(large);
  }
  return [...parts].map((part) => part.voxels);
}

function absorb(into: Part, part: Part): void {
  for (const voxel of part.voxels) into.voxels.push(voxel);
  for (const [other, count] of part.contacts) {
    other.contacts.delete(part);
    if (other === into) continue;
    const total = (into.contacts.get(other) ?? 0) + count;
    into.contacts.set(other, total);
    other.contacts.set(into, total);
  }
  into.stands = undefined;
  into.version++;
  part.version++;
}

function standsAlone(part: Part): boolean {
  part.stands ??= stands(part.voxels);
  return part.stands;
}
