import type { FrameStack } from "../frames/frame-stack.ts";
import { fillDarkHoles } from "./fill-dark-holes.ts";
import type { Shell, Wall } from "./find-shell.ts";
import { findThings, type Things } from "./find-things.ts";
import type { Piece } from "./piece-shape.ts";
import { rankThings } from "./rank-things.ts";
import type { SceneSize } from "./sample-surfels.ts";
import { type Storey, splitStoreys } from "./split-storeys.ts";
import { VoxelTable } from "./voxel-table.ts";

/** Each object takes seconds to generate. */
export const MAX_OBJECTS = 40;

/** Writes the ids of what stands in the upright room into the frames, largest first, and returns notes. */
export function findObjects(
  stack: FrameStack,
  shell: Shell,
  size: SceneSize,
  signal?: AbortSignal,
): Promise<string[]> {
  return stack.gpu.scoped(async (scope) => {
    if (shell.floor) await fillDarkHoles(stack, shell, size.scale, signal);
    const table = new VoxelTable(scope, stack, shell, size);
    const { voxelSize } = table;
    const { things, hanging } = thingsAmong(await table.collect(signal), shell.walls, voxelSize);
    const ranked = rankThings(things, voxelSize, size.reach, stack.cameras.length);
    const wellSeen = [...ranked, ...hanging];
    const objects = wellSeen.slice(0, MAX_OBJECTS).sort((a, b) => b.length - a.length);
    await table.labelPixels(
      objects.map((voxels, i) => ({ voxels, id: i + 1 })),
      signal,
    );

    const [faint, surplus] = [things.length - ranked.length, wellSeen.length - objects.length];
    return [
      `The capture has no masks. Objects found from its geometry: ${objects.length}.`,
      ...table.notes,
      ...(faint ? [`Things left out as too small, too far or too seldom seen: ${faint}.`] : []),
      ...(surplus ? [`Things left out beyond the limit of the ${MAX_OBJECTS} best seen: ${surplus}.`] : []),
    ];
  });
}

/** All that could be an object, on every storey, however poorly it was seen. */
export function thingsAmong(voxels: Piece, walls: readonly Wall[], voxelSize: number): Things {
  const found = splitStoreys(voxels).map((storey) => thingsOn(storey, walls, voxelSize));
  return { things: found.flatMap(({ things }) => things), hanging: found.flatMap(({ hanging }) => hanging) };
}

/** Lowers the storey to 0 while its things are found. */
function thingsOn({ voxels, floorHeight }: Storey, walls: readonly Wall[], voxelSize: number): Things {
  const drop = Math.round(floorHeight);
  const raise = (by: number): void => {
    for (const { cell, centre } of voxels) {
      cell[1] += by;
      centre[1] += by;
    }
  };
  raise(-drop);
  const things = findThings(
    voxels,
    walls.map((wall) => ({
      ...wall,
      offset: wall.offset / voxelSize + wall.normal[1] * drop,
      from: wall.from / voxelSize,
      to: wall.to / voxelSize,
    })),
  );
  raise(drop);
  return things;
}
