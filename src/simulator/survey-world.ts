import { greatest, max, mean, mode } from "d3-array";
import { DoubleSide, Ray, Vector3 } from "three";
import type { MeshBVH } from "three-mesh-bvh";
import { type Box, boundsOf, boxSize, padded } from "../geometry/box.ts";
import { type Mesh, mergeMeshes, transformMesh } from "../geometry/mesh.ts";
import { Random } from "../geometry/random.ts";
import { fromAxes, type Mat4, mat4, type Vec3, vec3 } from "../geometry/transform.ts";
import { distanceTo, treeOf } from "../geometry/triangle-tree.ts";
import type { Gpu } from "../gpu/gpu.ts";
import { CELL, DistanceField, FIELD_REACH } from "../mapping/distance-field.ts";
import { gridAround, MAX_WORDS, wordCount } from "../mapping/voxel-grid.ts";
import { findUp } from "./find-up.ts";
import { Interior, MIN_CLEARANCE } from "./interior.ts";
import { meshVoxels } from "./mesh-voxels.ts";
import { type World, WorldError } from "./world.ts";

/** What the simulator and the evaluation know of a world, and the agent does not. All of it is in the scene frame: +Y up. */
export interface WorldSurvey {
  world: World;
  /** It only permutes the axes. */
  sceneFromWorld: Mat4;
  surface: Mesh;
  tree: MeshBVH;
  bounds: Box;
  interior: Interior;
  /** The cells that the agent could reach from its start. */
  region: number[];
  start: Vec3;
}

export type MeasuredWorld = Omit<WorldSurvey, "start" | "region">;

export interface Placement {
  /** In the world's own frame. */
  start?: Vec3;
  up?: Vec3;
  driveHeight?: number;
  seed: number;
}

const [MIN_SIDE, MAX_SIDE] = [1.2, 200];
const [USUAL_HEADROOM, MAX_HEADROOM] = [6, 20];
/** Less is a cupboard: a quarter of a cubic metre, for the camera's centre. */
const MIN_REGION_CELLS = 250;
const START_TRIES = 300;
/** The rotations that take -X, +X, -Y, +Y, -Z and +Z to +Y. */
const UPRIGHT = [
  fromAxes([0, -1, 0], [1, 0, 0], [0, 0, 1]),
  fromAxes([0, 1, 0], [-1, 0, 0], [0, 0, 1]),
  fromAxes([1, 0, 0], [0, -1, 0], [0, 0, -1]),
  mat4.identity(),
  fromAxes([1, 0, 0], [0, 0, 1], [0, -1, 0]),
  fromAxes([1, 0, 0], [0, 0, -1], [0, 1, 0]),
];
const [PLUS_Y, BELOW] = [3, 1 << 2];

/** Finds a world's up and its free space, and a start in it. It rejects a world that cannot be explored. */
export async function surveyWorld(gpu: Gpu, world: World, placement: Placement): Promise<WorldSurvey> {
  return placeAgent(await measureWorld(gpu, world, placement.up), placement);
}

/** The part of the survey that holds for every start, and takes nearly all of its time. */
export async function measureWorld(gpu: Gpu, original: World, up?: Vec3): Promise<MeasuredWorld> {
  let surface = mergeMeshes(original.meshes.map(({ mesh }) => mesh));
  let interior = await findInterior(gpu, original.name, surface);
  const { direction, headroom } = findUp(interior, largestRegion(original.name, interior), up);
  if (headroom > MAX_HEADROOM)
    throw wrongUnit(original.name, `has rooms about ${Math.round(headroom)} m high`);
  const sceneFromWorld = UPRIGHT[direction];
  const meshes = original.meshes.map(({ mesh, id }) => ({ mesh: transformMesh(mesh, sceneFromWorld), id }));
  const high = `${original.name}'s rooms are about ${Math.round(headroom)} m high. If that is wrong, give its unit, such as 0.3048 for feet.`;
  const world = {
    ...original,
    meshes,
    notes: [...original.notes, ...(headroom > USUAL_HEADROOM ? [high] : [])],
  };
  if (direction !== PLUS_Y) {
    surface = transformMesh(surface, sceneFromWorld);
    interior = await findInterior(gpu, world.name, surface);
  }
  const largest = largestRegion(world.name, interior);
  if ((mean(largest, (cell) => Number((interior.walled[cell] & BELOW) > 0)) ?? 0) < 0.5)
    throw new WorldError(
      `${world.name} has no floor: there is nothing under most of its free space. If it has one, say which way is up.`,
    );
  return {
    world,
    sceneFromWorld,
    surface,
    tree: treeOf(surface),
    bounds: boundsOf(surface.positions),
    interior,
  };
}

export function placeAgent(known: MeasuredWorld, placement: Placement): WorldSurvey {
  const { world, sceneFromWorld, interior } = known;
  const start = placement.start
    ? checkedStart(known, vec3.transformMat4(placement.start, sceneFromWorld), placement)
    : chooseStart(known, largestRegion(world.name, interior), placement);
  const region = interior.regionAt(start);
  if (!region) throw new WorldError(`The start is outside ${world.name}, or in no free space of it.`);
  return { ...known, start, region };
}

function findInterior(gpu: Gpu, name: string, surface: Mesh): Promise<Interior> {
  const bounds = boundsOf(surface.positions);
  const box = padded(bounds, 3 * CELL);
  const size = `is ${boxSize(bounds)
    .map((side) => Number(side.toPrecision(3)))
    .join(" x ")} m`;
  const longest = max(boxSize(bounds)) ?? 0;
  if (longest < MIN_SIDE || longest > MAX_SIDE || wordCount(gridAround(box)) > MAX_WORDS)
    throw wrongUnit(
      name,
      `${size}, and a world may be from ${MIN_SIDE} to ${MAX_SIDE} m long and fill 30,000 cubic metres`,
    );
  return gpu.scoped(async (scope) => {
    const { grid, words } = meshVoxels(surface, box);
    const field = new DistanceField();
    await field.refresh({ gpu, grid, voxels: scope.upload(words) });
    return new Interior(field);
  });
}

function wrongUnit(name: string, finding: string): WorldError {
  return new WorldError(
    `${name} ${finding}. Its unit is probably not the metre: give the metres in a unit, such as 0.001 for millimetres.`,
  );
}

function largestRegion(name: string, { largest }: Interior): number[] {
  if (largest && largest.length >= MIN_REGION_CELLS) return largest;
  throw new WorldError(
    `${name} has no free space: no room in it leaves the agent ${MIN_CLEARANCE} m on every side to move in.`,
  );
}

/** At a height for driving, if there is a floor below and room for the body. */
function onFloor({ tree }: MeasuredWorld, point: Vec3, driveHeight?: number): Vec3 | undefined {
  if (driveHeight === undefined) return point;
  const floor = tree.raycastFirst(new Ray(new Vector3(...point), new Vector3(0, -1, 0)), DoubleSide);
  return floor ? [point[0], floor.point.y + driveHeight, point[2]] : undefined;
}

function checkedStart(known: MeasuredWorld, point: Vec3, { driveHeight }: Placement): Vec3 {
  const start = onFloor(known, point, driveHeight);
  if (!start) throw new WorldError(`The start has no floor of ${known.world.name} under it.`);
  const clearance = distanceTo(known.tree, start);
  if (clearance >= MIN_CLEARANCE) return start;
  throw new WorldError(
    `The start is ${clearance.toFixed(2)} m from a surface, and must be ${MIN_CLEARANCE} m or more from any.`,
  );
}

/** The roomiest of some random spots, up to a metre, which is roomy enough. One that drives starts on the floor itself. */
function chooseStart(
  known: MeasuredWorld,
  region: readonly number[],
  { seed, driveHeight }: Placement,
): Vec3 {
  const random = new Random(seed, 3);
  const { field } = known.interior;
  const spots = Array.from({ length: START_TRIES }, () =>
    onFloor(known, field.positionOf(random.pick(region)), driveHeight),
  )
    .filter((spot) => spot !== undefined)
    .filter((spot) => known.interior.regionAt(spot) === region);
  const level = mode(spots, ([, y]) => Math.round(y / CELL) * CELL) ?? 0;
  const roominess = ([x, y, z]: Vec3): number => {
    if (driveHeight === undefined) return Math.min(1, distanceTo(known.tree, [x, y, z]));
    const body = Math.min(
      distanceTo(known.tree, [x, y, z]),
      distanceTo(known.tree, [x, y - driveHeight + FIELD_REACH, z]) + 0.001,
    );
    return Math.abs(y - level) < CELL ? Math.min(body, FIELD_REACH) : 0;
  };
  const start = greatest(spots, roominess);
  if (start && roominess(start) >= MIN_CLEARANCE) return start;
  throw new WorldError(
    `${known.world.name} has no free space${driveHeight ? ` at a height of ${driveHeight} m` : ""}.`,
  );
}
