import { median } from "d3-array";
import type { FrameStack } from "../frames/frame-stack.ts";
import { distanceToPlane, type Plane, transformPlane } from "../geometry/plane.ts";
import { type Mat4, mat4, quat, type Vec3, vec3 } from "../geometry/transform.ts";
import { estimateUp, snapToAxis } from "./estimate-up.ts";
import { findObjects } from "./find-objects.ts";
import { findPlanes, type Panel } from "./find-planes.ts";
import { findShell, isLevel, type Shell, type Wall } from "./find-shell.ts";
import type { Instances } from "./masks/instances.ts";
import { matchIds } from "./masks/match-ids.ts";
import { dropNamedShell, dropUnnamedShell } from "./masks/shell-ids.ts";
import { splitSharedIds } from "./masks/split-shared-ids.ts";
import type { Room } from "./room.ts";
import { type SceneSize, type Surfel, sampleSurfels } from "./sample-surfels.ts";

export interface StructureOptions {
  /** Whether to replace the frames' ids with those of the objects found. */
  findObjects: boolean;
  seed: number;
  signal?: AbortSignal;
  /** `Capture.up`: it is taken as it is. */
  up?: Vec3;
  /** The masks' names. With them, ids are matched across frames, split where shared, and taken off the shell. */
  repairMasks?: Instances["names"];
  /** Whether the ids are a data set's ground truth, so that only the names of the shell are acted on. */
  idsAreTrue?: boolean;
}

export interface Structure {
  sceneFromCapture: Mat4;
  room: Room;
  /** The plane graph's level planes, in the scene frame: what objects may stand on. */
  tops: Panel[];
  /** With the partitions, in the scene frame. */
  shell: Shell;
  size: SceneSize;
  /** Of the ids, where the masks were repaired. */
  names?: Instances["names"];
  notes: string[];
}

/** Finds up, the floor and the walls, and moves the frames, which must lie near the origin, into the upright scene frame. */
export async function analyseStructure(stack: FrameStack, options: StructureOptions): Promise<Structure> {
  const { seed, signal } = options;
  const instances = options.repairMasks && { names: { ...options.repairMasks }, notes: [] };
  if (instances) await dropNamedShell(stack, instances);
  const doubted = options.idsAreTrue ? undefined : instances;
  const isFromSegmenter = Boolean(doubted && (await matchIds(stack, doubted)));
  const cloud = await sampleSurfels(stack, seed);
  signal?.throwIfAborted();
  if (options.findObjects) for (const surfel of cloud.surfels) surfel.id = 0;
  const planes = await findPlanes(stack, cloud, signal);
  const up = options.up ?? snapToAxis(estimateUp(planes, stack.cameras));
  if (doubted) await dropUnnamedShell(stack, doubted, { cloud, planes, up }, isFromSegmenter);
  const background = planes
    .map((plane) => ({ ...plane, members: plane.members.filter(({ id }) => id === 0) }))
    .filter(({ members }) => members.length > 0)
    .sort((a, b) => b.members.length - a.members.length);
  const shell = findShell(cloud, background, up);
  const sceneFromCapture = uprightFrame(up, cloud.surfels, shell.floor);
  stack.move(sceneFromCapture);

  const floor = shell.floor && transformPlane(shell.floor, sceneFromCapture);
  const walls = shell.walls.map((wall) => moveWall(wall, sceneFromCapture));
  const notes = floor ? [] : ["No floor was found, so the lowest surface seen is at height 0."];
  const tops = planes.filter((plane) => isLevel(plane, up)).map((top) => movePanel(top, sceneFromCapture));
  if (options.findObjects) notes.push(...(await findObjects(stack, { floor, walls }, cloud, signal)));
  if (doubted) await splitSharedIds(stack, doubted, cloud.scale);
  const bounding = walls.filter((wall) => wall.bounding);
  return {
    sceneFromCapture,
    room: { floor, walls: bounding.map(({ normal, offset }) => ({ normal, offset })) },
    tops,
    shell: { floor, walls },
    size: { scale: cloud.scale, reach: cloud.reach },
    names: instances?.names,
    notes: [...notes, ...(instances?.notes ?? [])],
  };
}

/** The least turn that makes `up` +Y, about a point on the floor in the middle of what was seen. */
function uprightFrame(up: Vec3, surfels: readonly Surfel[], floor?: Plane): Mat4 {
  const middle = [0, 1, 2].map((axis) => median(surfels, ({ position }) => position[axis]) ?? 0);
  const heights = surfels
    .map(({ position }) => vec3.dot(vec3.subtract(position, middle), up))
    .sort((a, b) => a - b);
  const drop = floor
    ? -distanceToPlane(floor, middle) / vec3.dot(floor.normal, up)
    : (heights[Math.floor(heights.length / 200)] ?? 0);
  // `rotationTo` treats anything within a few degrees of the target as already there.
  const axis = vec3.cross(up, [0, 1, 0]);
  const sine = vec3.length(axis);
  const turn = quat.fromAxisAngle(sine ? vec3.divScalar(axis, sine) : [1, 0, 0], Math.atan2(sine, up[1]));
  return mat4.translate(mat4.fromQuat(turn), vec3.negate(vec3.addScaled(middle, up, drop)));
}

function movePanel(panel: Panel, rigid: Mat4): Panel {
  return {
    ...transformPlane(panel, rigid),
    corners: panel.corners.map((corner) => vec3.transformMat4(corner, rigid)),
  };
}

function moveWall(wall: Wall, rigid: Mat4): Wall {
  const { normal: along, offset } = transformPlane({ normal: wall.along, offset: 0 }, rigid);
  return { ...wall, ...transformPlane(wall, rigid), along, from: wall.from - offset, to: wall.to - offset };
}
