import FlatQueue from "flatqueue";
import { vec3 } from "../geometry/transform.ts";
import { likeness, materialOf, meanMaterial } from "./compare-colors.ts";
import type { Top } from "./find-tops.ts";
import type { Piece } from "./piece-shape.ts";
import { slabOf } from "./tables.ts";
import type { VoxelGraph } from "./voxel-graph.ts";
import type { Voxel } from "./voxel-table.ts";

/** In voxels. */
const BLOCK = 8;
/** What a pair of touching voxels counts for: in a crease, between two colours, and on a table's slab. */
const [IN_CREASE, UNLIKE, ON_SLAB] = [0.4, 0.03, 0.2];

export interface Part {
  voxels: Piece;
  /** The weighted number of touching pairs of voxels. */
  contacts: Map<Part, number>;
  table?: Top;
}

/** Joins touching parts, strongest bond first. The larger takes in the smaller whenever `belong` is true. */
export function joinByBond(parts: Set<Part>, belong: (small: Part, large: Part) => boolean): void {
  const queue = new FlatQueue<[Part, Part, number]>();
  const offer = (a: Part, b: Part): void => {
    const strength = bond(a, b);
    if (strength > 0) queue.push([a, b, strength], -strength);
  };
  for (const a of parts)
    for (const b of a.contacts.keys()) if (a.voxels.length <= b.voxels.length) offer(a, b);
  for (let next = queue.pop(); next; next = queue.pop()) {
    const [a, b, offered] = next;
    const [small, large] = a.voxels.length < b.voxels.length ? [a, b] : [b, a];
    if (bond(a, b) < offered) offer(a, b);
    else if (belong(small, large)) {
      const touched = [...small.contacts.keys()];
      absorb(large, small);
      parts.delete(small);
      for (const other of touched) offer(large, other);
    }
  }
}

/** Their contact, over the root of the smaller one's size. */
export function bond(a: Part, b: Part): number {
  return (a.contacts.get(b) ?? 0) / Math.sqrt(Math.min(a.voxels.length, b.voxels.length));
}

/** Cuts voxels into the tables' slabs, and blocks of one colour with no crease. No block has two `sideOf`. */
export function cutUp(
  graph: VoxelGraph,
  voxels: Piece,
  tables: readonly Top[],
  sideOf?: (voxel: Voxel) => unknown,
): Set<Part> {
  const partOf = new Map<Voxel, Part>();
  const add = (members: Piece, table?: Top): void => {
    const part = { voxels: members, contacts: new Map(), table };
    for (const voxel of members) partOf.set(voxel, part);
  };
  const left = (): Piece => voxels.filter((voxel) => !partOf.has(voxel));
  for (const table of tables) add(slabOf(table, left()), table);
  const materials = new Map(voxels.map((voxel) => [voxel, materialOf(voxel.color)]));
  const isSmooth = (a: Voxel, b: Voxel): boolean =>
    a.cell.every((value, axis) => Math.floor(value / BLOCK) === Math.floor(b.cell[axis] / BLOCK)) &&
    likeness(materials.get(a) ?? [], materials.get(b) ?? []) > 0.7 &&
    sideOf?.(a) === sideOf?.(b) &&
    !isCrease(a, b);
  for (const block of graph.components(left(), isSmooth)) add(block);

  const parts = new Set(partOf.values());
  for (const [voxel, part] of partOf) {
    for (const neighbour of graph.neighbours(voxel)) {
      const other = partOf.get(neighbour);
      if (!other || other === part) continue;
      const weight =
        (isCrease(voxel, neighbour) ? IN_CREASE : 1) *
        Math.min(1, 1.5 / vec3.distanceSq(voxel.centre, neighbour.centre));
      part.contacts.set(other, (part.contacts.get(other) ?? 0) + weight);
    }
  }
  const means = new Map([...parts].map((part) => [part, meanMaterial(part.voxels)]));
  for (const part of parts) {
    for (const [other, weight] of part.contacts) {
      const alike = Math.max(UNLIKE, likeness(means.get(part) ?? [], means.get(other) ?? []));
      part.contacts.set(other, weight * alike * (part.table || other.table ? ON_SLAB : 1));
    }
  }
  return parts;
}

/** Whether two surfaces lean toward each other, as they do where objects meet (Stein et al. 2014). */
function isCrease(a: Voxel, b: Voxel): boolean {
  let turn = 0;
  for (let k = 0; k < 3; k++) turn += (a.normal[k] - b.normal[k]) * (b.centre[k] - a.centre[k]);
  return turn > 0.35;
}

function absorb(into: Part, part: Part): void {
  for (const voxel of part.voxels) into.voxels.push(voxel);
  for (const [other, weight] of part.contacts) {
    other.contacts.delete(part);
    if (other === into) continue;
    const total = (into.contacts.get(other) ?? 0) + weight;
    into.contacts.set(other, total);
    other.contacts.set(into, total);
  }
  if (part.table && part.table.columns.size > (into.table?.columns.size ?? 0)) into.table = part.table;
  part.contacts.clear();
}
