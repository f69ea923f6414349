import type { Top } from "./find-tops.ts";
import { Outline } from "./outline.ts";
import { bond, cutUp, joinByBond, type Part } from "./parts.ts";
import { isSheet, type Piece, shareOf, stands } from "./piece-shape.ts";
import { isOneSeat, isSeat, isUnder } from "./tables.ts";
import type { VoxelGraph } from "./voxel-graph.ts";

/** Two things that stand are one if their bond is above this. */
const MIN_BOND = 2;
/** Less will do where one lies over the other, as a blanket does on a bed. */
const MIN_STACKED_BOND = 0.3;
/** And between two sheets, such as a wardrobe's front and its side. */
const MIN_SHEET_BOND = 0.5;
const REJUDGE_AT = 1.1;

export interface Cluster {
  piece: Piece;
  /** Whether it is furniture by itself. */
  isWhole: boolean;
  table?: Top;
}

type Role = "seat" | "standing" | "loose";

/**
 * Separates things that only touch, such as a chair and its table. It cuts the voxels into blocks of one colour
 * with no crease, and joins them again, strongest bond first, unless both parts are furniture by themselves.
 */
export function clusterParts(graph: VoxelGraph, voxels: Piece, tables: readonly Top[]): Cluster[] {
  const parts = cutUp(graph, voxels, tables);
  const verdicts = new Map<Part, { role: Role; size: number }>();
  const roleOf = (part: Part): Role => {
    const [{ voxels, table }, judged] = [part, verdicts.get(part)];
    if (table) return "standing";
    if (judged && voxels.length < REJUDGE_AT * judged.size) return judged.role;
    const role = isSeat(voxels, tables) ? "seat" : stands(voxels) ? "standing" : "loose";
    verdicts.set(part, { role, size: voxels.length });
    return role;
  };
  const belong = (small: Part, large: Part, isFirstRound: boolean): boolean => {
    for (const [{ table }, other] of [
      [small, large],
      [large, small],
    ]) {
      if (table && isUnder(table, other.voxels)) return true;
      // A seat has to come together before it can be told from a part of the table.
      if (table && (isFirstRound || roleOf(other) === "seat")) return false;
    }
    if (roleOf(small) === "loose") return true;
    const roles = [roleOf(small), roleOf(large)];
    if (roles.includes("seat") && isOneSeat(small.voxels, large.voxels)) return true;
    if (roles.every((role) => role === "seat")) return false;
    if (roles[1] === "loose") return true;
    const [strength, smallInside, largeInside] = [
      bond(small, large),
      shareInside(small, large),
      shareInside(large, small),
    ];
    if (Math.min(smallInside, largeInside) > 0.6 || (smallInside > 0.8 && strength > MIN_STACKED_BOND))
      return true;
    const sheets = [small, large].filter(({ voxels }) => isSheet(voxels)).length;
    // What has a top of its own, and stands beside something else that is solid, is no part of that.
    if ((small.table || large.table) && sheets === 0 && Math.max(smallInside, largeInside) < 0.25)
      return false;
    return strength >= (sheets === 2 ? MIN_SHEET_BOND : MIN_BOND);
  };

  // A pair that was refused may belong together once its parts have grown.
  for (let round = 0, before = Infinity; round < 2 || parts.size < before; round++) {
    before = parts.size;
    joinByBond(parts, (small, large) => belong(small, large, round === 0));
  }
  return [...parts].map((part) => ({
    piece: part.voxels,
    table: part.table,
    isWhole: roleOf(part) !== "loose",
  }));
}

/** Seen from above. */
function shareInside(part: Part, other: Part): number {
  const outline = new Outline(other.voxels);
  return shareOf(part.voxels, (voxel) => outline.distanceTo(voxel) < 2);
}
