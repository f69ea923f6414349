import { cross, greatest, max } from "d3-array";
import type { RgbdImage } from "../frames/rgbd.ts";
import { boundsOf, boxCentre, boxSize } from "../geometry/box.ts";
import { unproject } from "../geometry/camera.ts";
import { mat4, vec3 } from "../geometry/transform.ts";
import type { Scope } from "../gpu/scope.ts";
import { thingsAmong } from "../structure/find-objects.ts";
import { type Piece, without } from "../structure/piece-shape.ts";
import type { Voxel } from "../structure/voxel-table.ts";
import { withoutStrays } from "../volume/without-strays.ts";
import { divideBySeeds } from "./divide-by-seeds.ts";
import { type Selection, spreadSelection } from "./selection.ts";
import { type Surroundings, tableOf } from "./solid-edits.ts";

/** In metres, in a room. */
const MAX_RADIUS = 3;
/** A thing that agrees this well with the mask, where the frame sees it, is what the mask meant. */
const MIN_AGREEMENT = 0.65;
/** Of the largest: a smaller share that lies apart is a mask's edge, spilled on what is behind. */
const MIN_SHARE = 0.1;
const STRIDE = 7;
const AROUND = cross([-1, 0, 1], [-1, 0, 1]);

/**
 * Gives `id` to what one frame's selection shows, with the sides that only other frames show. With `snap`, a thing
 * that geometry finds there is taken whole, since its edges are better than a mask's.
 */
export async function liftSelection(
  scope: Scope,
  room: Surroundings,
  selection: Selection,
  id: number,
  snap: boolean,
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

  // A mask's edge spills on the far background, which must not move the middle.
  const box = boundsOf(withoutStrays(Float32Array.from(points)));
  const radius = Math.min(1.5 * vec3.length(boxSize(box)), MAX_RADIUS * room.size.scale);
  const table = tableOf(scope, room, { centre: boxCentre(box), radius });
  const voxels = await table.collect();
  const seeds = seedsOf(voxels, table.voxelSize, { camera, depth }, flags);
  const things = snap ? thingsAmong(voxels, room.shell.walls, table.voxelSize).things : [];
  const inside = thingLike(things, seeds) ?? grownFrom(voxels, seeds);

  // A rug or a poster is part of the shell, which has no voxels.
  if (inside.length * table.voxelSize ** 2 < squareMetres / 4) return spreadSelection(stack, selection, id);
  await table.labelPixels([{ voxels: inside, id }, { voxels: without(voxels, [inside]) }]);
  const unmeasured = flags.map((flag, i) => (depth[i] ? 0 : flag));
  spreadSelection(stack, { ...selection, flags: scope.upload(unmeasured) }, id);
}

function thingLike(things: Piece[], seeds: ReadonlyMap<Voxel, boolean>): Piece | undefined {
  const selected = [...seeds.values()].filter(Boolean).length;
  const agreementOf = (thing: Piece): number => {
    const [inside, outside] = [true, false].map(
      (side) => thing.filter((voxel) => seeds.get(voxel) === side).length,
    );
    return inside / (selected + outside);
  };
  const best = greatest(things, agreementOf);
  return best && agreementOf(best) > MIN_AGREEMENT ? best : undefined;
}

function grownFrom(voxels: Piece, seeds: ReadonlyMap<Voxel, boolean>): Piece {
  const pieces = divideBySeeds(voxels, seeds).flatMap((share) => (share.isInside ? [share.voxels] : []));
  const largest = max(pieces, (piece) => piece.length) ?? 0;
  return pieces.filter((piece) => piece.length > MIN_SHARE * largest).flat();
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
