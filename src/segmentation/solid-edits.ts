import { cross, least, max, min } from "d3-array";
import type { FrameStack } from "../frames/frame-stack.ts";
import type { RgbdImage } from "../frames/rgbd.ts";
import { boundsOf, boxCentre, boxSize } from "../geometry/box.ts";
import { unproject } from "../geometry/camera.ts";
import { mat4, type Vec3, vec3 } from "../geometry/transform.ts";
import type { Scope } from "../gpu/scope.ts";
import { thingsAmong } from "../structure/find-objects.ts";
import type { Shell } from "../structure/find-shell.ts";
import type { Piece } from "../structure/piece-shape.ts";
import type { SceneSize } from "../structure/sample-surfels.ts";
import { VoxelGraph } from "../structure/voxel-graph.ts";
import { type Region, type Voxel, VoxelTable } from "../structure/voxel-table.ts";
import { divideBySeeds, type Share } from "./divide-by-seeds.ts";
import { EditError } from "./edit-error.ts";
import { type Selection, spreadSelection } from "./selection.ts";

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
/** Of the largest: a smaller share that lies apart is a mask's edge, spilled on what is behind. */
const MIN_SHARE = 0.1;
const STRIDE = 7;
const AROUND = cross([-1, 0, 1], [-1, 0, 1]);

/** Makes an object of the unlabelled thing at a point, with the sides that only other frames show. */
export async function addThing(scope: Scope, room: Surroundings, point: Vec3, id: number): Promise<void> {
  const table = tableOf(scope, room, { id: 0, centre: point, radius: ADD_RADIUS * room.size.scale });
  const voxels = await table.collect();
  const seed = voxelAt(voxels, point, table);
  const { things, hanging } = thingsAmong(voxels, room.shell.walls, table.voxelSize);
  const holdsSeed = (piece: Piece): boolean => piece.includes(seed as Voxel);
  const taken = new Set(things.flat());
  const rest = voxels.filter((voxel) => !taken.has(voxel));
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

/** Gives `id` to what one frame's selection shows, with the sides that only other frames show. */
export async function liftSelection(
  scope: Scope,
  room: Surroundings,
  selection: Selection,
  id: number,
): Promise<void> {
  const { stack } = room;
  const { camera, depth } = await stack.read(selection.frame);
  const { width, fx, fy } = camera;
  const flags = new Uint32Array(await stack.gpu.read(selection.flags, depth.length * 4));
  const points: number[] = [];
  let squareMetres = 0;
  for (let i = 0; i < depth.length; i += STRIDE) {
    if (!flags[i] || !depth[i]) continue;
    points.push(...unproject(camera, i % width, i / width, depth[i]));
    squareMetres += (STRIDE * depth[i] ** 2) / (fx * fy);
  }
  if (points.length === 0) return spreadSelection(stack, selection, id);

  const box = boundsOf(points);
  const radius = Math.min(1.5 * vec3.length(boxSize(box)), 2 * ADD_RADIUS * room.size.scale);
  const table = tableOf(scope, room, { centre: boxCentre(box), radius });
  const voxels = await table.collect();
  const seeds = seedsOf(voxels, table.voxelSize, { camera, depth }, flags);
  const shares = divideBySeeds(voxels, seeds);
  const largest = max(shares, (share) => (share.isInside ? share.voxels.length : 0)) ?? 0;
  const isTaken = (share: Share): boolean =>
    Boolean(share.isInside) && share.voxels.length > MIN_SHARE * largest;
  const [inside, outside] = [true, false].map((side) =>
    shares.filter((share) => isTaken(share) === side).flatMap((share) => share.voxels),
  );

  // A rug or a poster is part of the shell, which has no voxels.
  if (inside.length * table.voxelSize ** 2 < squareMetres / 4) return spreadSelection(stack, selection, id);
  await table.labelPixels([{ voxels: inside, id }, ...(outside.length ? [{ voxels: outside }] : [])]);
  const unmeasured = flags.map((flag, i) => (depth[i] ? 0 : flag));
  spreadSelection(stack, { ...selection, flags: scope.upload(unmeasured) }, id);
}

/** The voxels that a frame shows, and whether its selection has them. Those just outside its edge are left open. */
function seedsOf(
  voxels: Piece,
  voxelSize: number,
  { camera, depth }: Pick<RgbdImage, "camera" | "depth">,
  flags: Uint32Array,
): Map<Voxel, boolean> {
  const { width, height, fx, fy, cx, cy } = camera;
  const cameraFromVoxel = mat4.uniformScale(mat4.inverse(camera.worldFromCamera), voxelSize);
  const indexOf = (u: number, v: number): number =>
    u >= 0 && u < width && v >= 0 && v < height ? Math.floor(v) * width + Math.floor(u) : -1;
  const seeds = new Map<Voxel, boolean>();
  for (const voxel of voxels) {
    const [x, y, z] = vec3.transformMat4(voxel.centre, cameraFromVoxel);
    const [u, v, margin] = [(x / z) * fx + cx, (y / z) * fy + cy, Math.max(2, (1.5 * voxelSize * fx) / z)];
    const pixel = indexOf(u, v);
    if (pixel < 0 || Math.abs(depth[pixel] - z) > voxelSize + 0.01 * z) continue;
    if (flags[pixel]) seeds.set(voxel, true);
    else if (!AROUND.some(([du, dv]) => flags[indexOf(u + du * margin, v + dv * margin)]))
      seeds.set(voxel, false);
  }
  return seeds;
}

function tableOf(scope: Scope, { stack, shell, size }: Surroundings, region: Region): VoxelTable {
  return new VoxelTable(scope, stack, shell, { ...size, reach: MAX_DEPTH }, region);
}

function voxelAt(voxels: Piece, point: Vec3, { voxelSize }: VoxelTable): Voxel | undefined {
  const place = vec3.divScalar(point, voxelSize);
  const nearest = least(voxels, ({ centre }) => vec3.distanceSq(centre, place));
  return nearest && vec3.distance(nearest.centre, place) < CLICK_REACH ? nearest : undefined;
}
