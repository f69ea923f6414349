import { sum } from "d3-array";
import { likeness, meanMaterial } from "./compare-colors.ts";
import type { Top } from "./find-tops.ts";
import { Outline } from "./outline.ts";
import { heightsOf, type Piece, shareOf } from "./piece-shape.ts";
import { columnOf, type VoxelGraph } from "./voxel-graph.ts";

// In voxels, which are 2 cm in a room.
const [MIN_PART_VOXELS, MIN_VOXELS] = [12, 80];
/** Frames with poor poses make a top this much thicker. */
const BLUR = 3;
const MIN_TOP_WIDTH = 12;
const [MAX_SEAT_HEIGHT, MAX_SEAT_WIDTH] = [27, 38];
/** A lamp's stem may be too thin to be seen. */
const MAX_GAP = 20;
/** A top with something this near above it is a shelf, and what stands there is part of the shelves. */
const SHELF_SPACING = 32;
/** Touching pairs of voxels, over the root of a thing's size. A cushion leans on a sofa's back with more. */
const MAX_LEANING = 4;

/**
 * What rests on a top, such as a vase on a sideboard. It rises from within the top, whereas a chair's back and a
 * sofa's arms rise from its edge.
 */
export function findResting(graph: VoxelGraph, voxels: Piece, top: Top): Piece[] {
  // Without the rim, on which a back may stand.
  const [{ height }, outline] = [top, new Outline(top.voxels)];
  if (outline.leastWidth < MIN_TOP_WIDTH) return [];
  const above = voxels.filter(({ centre }) => centre[1] > height + 1.1);
  const over = above.filter((voxel) => outline.distanceTo(voxel) < 1);
  const roofed = over.filter(
    (voxel) => voxel.centre[1] < height + SHELF_SPACING && top.columns.has(columnOf(voxel)),
  );
  if (new Set(roofed.map(columnOf)).size > 0.6 * top.columns.size) return [];

  const [isAbove, material] = [new Set(above), meanMaterial(top.voxels)];
  const mayBeSeat = height < MAX_SEAT_HEIGHT && outline.greatestWidth < MAX_SEAT_WIDTH;
  const parts = graph.components(over).flatMap((inner) => {
    const [low] = heightsOf(inner);
    if (inner.length < MIN_PART_VOXELS || low > height + MAX_GAP) return [];
    const base = inner.filter(({ cell }) => cell[1] <= low + 1);
    const inset = mayBeSeat || likeness(material, meanMaterial(inner)) > 0.4 ? 2.5 : 1;
    if (shareOf(base, (voxel) => outline.distanceTo(voxel) < -inset) < (mayBeSeat ? 0.7 : 0.5)) return [];
    const whole = graph.spread(inner, (voxel) => isAbove.has(voxel), 2 * inner.length);
    if (whole) return [whole];
    const own = new Set(inner);
    const leaning = sum(
      inner,
      (voxel) => graph.neighbours(voxel).filter((other) => isAbove.has(other) && !own.has(other)).length,
    );
    return leaning < MAX_LEANING * Math.sqrt(inner.length) ? [inner] : [];
  });
  const isBlur = (thing: Piece): boolean =>
    likeness(material, meanMaterial(thing)) > 0.02 &&
    shareOf(thing, ({ centre }) => centre[1] > height + BLUR) < 0.3;
  return stack(parts).filter((thing) => thing.length >= MIN_VOXELS && !isBlur(thing));
}

/** Joins parts that lie one above the other, as a lamp's shade and its foot do. */
function stack(parts: Piece[]): Piece[] {
  const things: Piece[] = [];
  for (const part of parts.sort((a, b) => b.length - a.length)) {
    const whole = things.findIndex((thing) => {
      const outline = new Outline(thing);
      return shareOf(part, (voxel) => outline.distanceTo(voxel) < 1) > 0.5;
    });
    if (whole < 0) things.push(part);
    else things[whole] = [...new Set([...things[whole], ...part])];
  }
  return things;
}
