import { refineByAdam } from "./adam/refine-by-adam.ts";
import { fitLayout } from "./fit/fit-layout.ts";
import type { LayoutObject, LayoutOptions, Placement } from "./placement.ts";

/** Moves, turns and scales objects to fit the frames. One that has no surface, or that no frame measured, stays. */
export async function refineLayout(options: LayoutOptions): Promise<Placement[]> {
  const { objects, settings, onIteration } = options;
  for (const object of objects) check(object);
  if (new Set(objects.map(({ sighting }) => sighting.id)).size < objects.length)
    throw new RangeError("Two objects have the same id, so they would be fitted to the same mask.");
  const movable = objects.filter(
    ({ mesh, sighting }) => mesh.indices.length > 0 && sighting.points.length > 0,
  );
  const ofAll = <T>(found: readonly T[], otherwise: (object: LayoutObject) => T): T[] =>
    objects.map((object) => found[movable.indexOf(object)] ?? otherwise(object));
  const own: LayoutOptions = {
    ...options,
    objects: movable,
    held: options.held?.filter(({ mesh }) => mesh.indices.length > 0),
    onIteration:
      onIteration &&
      ((step) => onIteration({ ...step, poses: ofAll(step.poses, (object) => object.sceneFromObject) })),
  };
  const { layoutMethod: method, layoutIterations } = settings;
  const isIdle = movable.length === 0 || layoutIterations < 1;
  const placements = isIdle ? [] : await (method === "adam" ? refineByAdam(own) : fitLayout(own, method));
  return ofAll(placements, ({ sceneFromObject }) => ({ sceneFromObject }));
}

function check({
  sighting: { id },
  mesh,
  sceneFromObject: { rotation, scale, translation },
}: LayoutObject): void {
  if (![...rotation, scale, ...translation].every(Number.isFinite) || scale <= 0)
    throw new RangeError(`The pose of object ${id} needs finite numbers and a positive scale.`);
  if (!mesh.positions.every(Number.isFinite))
    throw new RangeError(`Object ${id} has a vertex that is not finite.`);
}
