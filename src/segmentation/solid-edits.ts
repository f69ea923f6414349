import { least, min } from "d3-array";
import type { FrameStack } from "../frames/frame-stack.ts";
import { type Vec3, vec3 } from "../geometry/transform.ts";
import type { Scope } from "../gpu/scope.ts";
import { thingsAmong } from "../structure/find-objects.ts";
import type { Shell } from "../structure/find-shell.ts";
import { type Piece, without } from "../structure/piece-shape.ts";
import type { SceneSize } from "../structure/sample-surfels.ts";
import { VoxelGraph } from "../structure/voxel-graph.ts";
import { type Region, type Voxel, VoxelTable } from "../structure/voxel-table.ts";
import { divideBySeeds, type Share } from "./divide-by-seeds.ts";
import { EditError } from "./edit-error.ts";

/** Upright frames, and the room that they show. */
export interface Surroundings {
  stack: FrameStack;
  shell: Shell;
  size: SceneSize;
}

/** In metres, in a room: half a sofa's length and more. */
const ADD_RADIUS = 2.5;
/** In voxels. A click on an object's foot lands in the floor's clearance, where there are none. */
const CLICK_REACH = 3;
const MIN_VOXELS = 8;
/** The user may pick what is too far off to be found. */
const MAX_DEPTH = 16;

/** Makes an object of the unlabelled thing at a point, with the sides that only other frames show. */
export async function addThing(scope: Scope, room: Surroundings, point: Vec3, id: number): Promise<void> {
  const table = tableOf(scope, room, { id: 0, centre: point, radius: ADD_RADIUS * room.size.scale });
  const voxels = await table.collect();
  const seed = voxelAt(voxels, point, table);
  const { things, hanging } = thingsAmong(voxels, room.shell.walls, table.voxelSize);
  const holdsSeed = (piece: Piece): boolean => piece.includes(seed as Voxel);
  const rest = without(voxels, things);
  const thing =
    [...things, ...hanging].find(holdsSeed) ?? new VoxelGraph(rest).components(rest).find(holdsSeed);
  if (!thing || thing.length < MIN_VOXELS)
    throw new EditError(
      "Nothing stands out from the floor or the wall there. Paint it with the brush, or use the segmenter.",
    );
  await table.labelPixels([{ voxels: thing, id }]);
}

/** Gives `newId` to the part of an object that goes with the second of two points on it. */
export async function splitObject(
  scope: Scope,
  room: Surroundings,
  id: number,
  points: Vec3[],
  newId: number,
): Promise<void> {
  const table = tableOf(scope, { ...room, shell: { walls: [] } }, { id });
  const voxels = await table.collect();
  const [kept, taken] = points.map((point) => voxelAt(voxels, point, table));
  if (!kept || !taken)
    throw new EditError("The frames do not agree on the surface there. Click well inside each part.");
  if (kept === taken) throw new EditError("Both clicks are on one spot. Click once on each part.");
  // A lone voxel would be cut out of its block, and have no bond to speak of.
  const isNear = (voxel: Voxel, seed: Voxel): boolean =>
    vec3.distance(voxel.centre, seed.centre) < Math.min(2, vec3.distance(kept.centre, taken.centre) / 2);
  const seeds = new Map(
    voxels
      .filter((voxel) => isNear(voxel, kept) || isNear(voxel, taken))
      .map((voxel) => [voxel, isNear(voxel, taken)]),
  );
  const shares = divideBySeeds(voxels, seeds);
  const seeded = shares.filter(({ isInside }) => isInside !== undefined);
  const gapTo = (piece: Piece, { centre }: Voxel): number =>
    min(piece, (voxel) => vec3.distanceSq(voxel.centre, centre)) ?? 0;
  const sideOf = ({ voxels: piece, isInside }: Share): boolean | undefined =>
    isInside ?? least(seeded, (other) => gapTo(other.voxels, piece[piece.length >> 1]))?.isInside;
  const sides = shares.map(sideOf);
  const gather = (side: boolean): Piece =>
    shares.filter((_, i) => sides[i] === side).flatMap((share) => share.voxels);
  await table.labelPixels([{ voxels: gather(false) }, { voxels: gather(true), id: newId }]);
}

export function tableOf(scope: Scope, { stack, shell, size }: Surroundings, region: Region): VoxelTable {
  return new VoxelTable(scope, stack, shell, { ...size, reach: MAX_DEPTH }, region);
}

function voxelAt(voxels: Piece, point: Vec3, { voxelSize }: VoxelTable): Voxel | undefined {
  const place = vec3.divScalar(point, voxelSize);
  const nearest = least(voxels, ({ centre }) => vec3.distanceSq(centre, place));
  return nearest && vec3.distance(nearest.centre, place) < CLICK_REACH ? nearest : undefined;
}
