import { group } from "d3-array";
import { isShellLabel } from "../../capture/shell-labels.ts";
import type { FrameStack } from "../../frames/frame-stack.ts";
import { renumber } from "../../frames/renumber.ts";
import { distanceToPlane } from "../../geometry/plane.ts";
import type { Vec3 } from "../../geometry/transform.ts";
import type { FoundPlane } from "../find-planes.ts";
import { findShell } from "../find-shell.ts";
import type { Surfel, SurfelCloud } from "../sample-surfels.ts";
import type { Instances } from "./instances.ts";

/** Square metres, in a room. A door, a picture or a screen is smaller. */
const MIN_AREA = 2.5;
const MIN_SHARE_ON_SHELL = 0.85;
const MAX_LISTED = 6;

/** Takes away the ids that are named as parts of the building. */
export function dropNamedShell(stack: FrameStack, instances: Instances): Promise<void> {
  const ids = Object.keys(instances.names).map(Number);
  return drop(
    stack,
    instances,
    ids.filter((id) => id > 0 && isShellLabel(instances.names[id])),
  );
}

/**
 * Takes away, from the surfels too, the ids with no name that lie on the floor, the walls or the ceiling: large
 * ones, or any at all where a segmenter `coversEverything`.
 */
export async function dropUnnamedShell(
  stack: FrameStack,
  instances: Instances,
  { cloud, planes, up }: { cloud: SurfelCloud; planes: readonly FoundPlane[]; up: Vec3 },
  coversEverything: boolean,
): Promise<void> {
  const least = coversEverything ? 0 : (MIN_AREA * cloud.scale ** 2) / cloud.spacing ** 2;
  const suspects = [...group(cloud.surfels, ({ id }) => id)].filter(
    ([id, surfels]) => id > 0 && !instances.names[id] && surfels.length > least,
  );
  if (suspects.length === 0) return;
  const { floor, walls } = findShell(
    { ...cloud, surfels: cloud.surfels.map((surfel) => ({ ...surfel, id: 0 })) },
    planes,
    up,
  );
  const shell = floor ? [floor, ...walls] : walls;
  const isOnShell = ({ position, tolerance }: Surfel): boolean =>
    shell.some((plane) => Math.abs(distanceToPlane(plane, position)) < 1.5 * tolerance);
  const found = suspects.filter(
    ([, surfels]) => surfels.filter(isOnShell).length > MIN_SHARE_ON_SHELL * surfels.length,
  );
  for (const [, surfels] of found) for (const surfel of surfels) surfel.id = 0;
  await drop(
    stack,
    instances,
    found.map(([id]) => id),
  );
}

async function drop(stack: FrameStack, { names, notes }: Instances, ids: number[]): Promise<void> {
  if (ids.length === 0) return;
  const dropped = new Set(ids);
  await renumber(stack, (id) => (dropped.has(id) ? 0 : id));
  const labels = [...new Set(ids.map((id) => names[id] || `id ${id}`))];
  const more = labels.length > MAX_LISTED ? ` and ${labels.length - MAX_LISTED} more` : "";
  notes.push(
    `Masks that are part of the room, and no objects: ${labels.slice(0, MAX_LISTED).join(", ")}${more}.`,
  );
  for (const id of ids) delete names[id];
}
