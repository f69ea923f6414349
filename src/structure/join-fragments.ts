import { likeness, meanMaterial } from "./compare-colors.ts";
import type { Top } from "./find-tops.ts";
import { Outline } from "./outline.ts";
import { heightsOf, type Piece, shareOf } from "./piece-shape.ts";

/** In voxels, which are 2 cm in a room. */
const MARGIN = 2;
const MIN_LIKENESS = 0.7;
const MAX_SHARE_ON_TOPS = 0.03;
const MIN_SHARE_INSIDE = 0.8;

/**
 * Joins to a thing, by adding to its array, what has its colour, lies within its box and has no top of its own: the far
 * arm of an armchair that was seen from behind, but not the footstool in the corner of a sofa.
 */
export function joinFragments(pieces: readonly Piece[], tops: readonly Top[]): Piece[] {
  const onTops = new Set(tops.flatMap(({ voxels }) => voxels));
  const wholes: { piece: Piece; holds(other: Piece): boolean }[] = [];
  for (const piece of pieces.toSorted((a, b) => b.length - a.length)) {
    const whole =
      shareOf(piece, (voxel) => onTops.has(voxel)) < MAX_SHARE_ON_TOPS &&
      wholes.find(({ holds }) => holds(piece));
    if (whole) for (const voxel of piece) whole.piece.push(voxel);
    else wholes.push({ piece, holds: holderOf(piece) });
  }
  return pieces.filter((piece) => wholes.some((whole) => whole.piece === piece));
}

function holderOf(piece: Piece): (other: Piece) => boolean {
  const [isInside, material] = [new Outline(piece).inRectangle(MARGIN), meanMaterial(piece)];
  const [low, high] = heightsOf(piece);
  return (other) => {
    const [otherLow, otherHigh] = heightsOf(other);
    return (
      otherLow >= low - MARGIN &&
      otherHigh <= high + MARGIN &&
      shareOf(other, isInside) > MIN_SHARE_INSIDE &&
      likeness(material, meanMaterial(other)) > MIN_LIKENESS
    );
  };
}
