import { greatest, range, rollups } from "d3-array";
import type { Cluster } from "./cluster-parts.ts";
import { heightsOf, type Piece, reachesFloor, stands } from "./piece-shape.ts";
import { isUnder } from "./tables.ts";
import { cellKey } from "./voxel-graph.ts";

// In voxels, which are 2 cm in a room.
/** How much of a leg a top can hide from a camera that looks down. */
const HIDDEN_LEG = 20;
const HIDDEN_JOINT = 6;
/** How much of a table's frame its top can hide. */
const HIDDEN_FRAME = 12;
const PROBES = 300;

const UPWARD = range(1, HIDDEN_LEG + 1).map((y) => cellKey([0, y, 0]));
const OUTWARD = range(2, HIDDEN_JOINT + 1).flatMap((length) =>
  range(27).map((i) => cellKey([1, 3, 9].map((n) => ((Math.floor(i / n) % 3) - 1) * length))),
);

/**
 * Joins parts whose joint no frame saw, by adding to their arrays. What cannot stand by itself belongs to what is
 * right above it, as a leg does, or if it floats, to something larger close by.
 */
export function joinParts(parts: readonly Cluster[]): Piece[] {
  const owners = new Map<number, Piece>();
  const joined = new Set(parts.map(({ piece }) => piece));
  for (const piece of joined) for (const { cell } of piece) owners.set(cellKey(cell), piece);

  /** The piece that most of the voxels meet first along `steps`, if more than `share` of them do. */
  const metBy = (piece: Piece, voxels: Piece, steps: number[], share: number): Piece | undefined => {
    const probes = range(0, voxels.length, Math.ceil(voxels.length / PROBES)).map((i) =>
      cellKey(voxels[i].cell),
    );
    const met = probes.flatMap((key) => {
      const step = steps.find((offset) => (owners.get(key + offset) ?? piece) !== piece);
      return step === undefined ? [] : [owners.get(key + step)];
    });
    const [other, count = 0] =
      greatest(
        rollups(
          met,
          (all) => all.length,
          (one) => one,
        ),
        ([, n]) => n,
      ) ?? [];
    return count > share * probes.length ? other : undefined;
  };

  const wholeOf = ({ piece, isWhole }: Cluster): Piece | undefined => {
    if (isWhole || stands(piece)) {
      // A table's frame stands by itself, as a stool does, but it comes up to the top.
      return parts.find(
        ({ table, piece: other }) =>
          table &&
          other !== piece &&
          joined.has(other) &&
          heightsOf(piece)[1] > table.height - HIDDEN_FRAME &&
          isUnder(table, piece),
      )?.piece;
    }
    const [, top] = heightsOf(piece);
    const crown = piece.filter(({ cell }) => cell[1] >= top - 1);
    const near = reachesFloor(piece) ? undefined : metBy(piece, piece, OUTWARD, 0.05);
    return metBy(piece, crown, UPWARD, 0.5) ?? (near && near.length > piece.length ? near : undefined);
  };

  for (const part of parts.toSorted((a, b) => a.piece.length - b.piece.length)) {
    const [{ piece }, whole] = [part, wholeOf(part)];
    if (!whole) continue;
    joined.delete(piece);
    for (const voxel of piece) {
      whole.push(voxel);
      owners.set(cellKey(voxel.cell), whole);
    }
  }
  return [...joined];
}
