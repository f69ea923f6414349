import type { FrameStack } from "../frames/frame-stack.ts";
import type { Similarity } from "../geometry/transform.ts";
import { MAX_ADAM_OBJECTS } from "../layout/adam/refine-by-adam.ts";
import { LAYOUT_PRESETS } from "../layout/layout-settings.ts";
import type { LayoutObject, Placement } from "../layout/placement.ts";
import { refineLayout } from "../layout/refine-layout.ts";
import type { Room } from "../structure/room.ts";
import type { GeneratedObject } from "./finish-surfaces.ts";
import type { Run } from "./run.ts";
import type { SceneObject } from "./scene.ts";
import type { Settings } from "./settings.ts";

/** Generating can take hours, so a layout that would refuse the objects does so before it. */
export function requireRoomInLayout({ layoutMethod, layoutIterations }: Settings, objects: number): void {
  if (layoutMethod === "adam" && layoutIterations > 0 && objects > MAX_ADAM_OBJECTS) {
    throw new RangeError(
      `The Adam layout takes at most ${MAX_ADAM_OBJECTS} objects, and there are ${objects}. Choose the Gauss-Newton layout.`,
    );
  }
}

/** A pose for each object. One that came out empty keeps its own, since its measured surface may yet serve. */
export async function layOut(
  run: Run,
  stack: FrameStack,
  room: Room,
  generated: GeneratedObject[],
): Promise<Similarity[]> {
  const objects = generated.map(
    ({ object, subject, shape }): LayoutObject => ({
      ...object,
      sighting: subject,
      isGuess: !shape.isUnplaced,
      isRigid: true,
    }),
  );
  const { settings, signal } = run.options;
  const unplaced = objects.filter(({ isGuess }) => !isGuess);
  if (settings.layoutMethod !== "gauss-newton" && unplaced.length > 0) {
    // The other methods only refine, so a search first stands in for the pose that the pack did not predict.
    const search = { ...settings, ...LAYOUT_PRESETS.best };
    const found = await refineLayout({ stack, room, objects: unplaced, settings: search, signal });
    for (const [i, object] of unplaced.entries()) object.sceneFromObject = found[i].sceneFromObject;
  }
  return (await placeObjects(run, stack, room, objects)).map(({ sceneFromObject }) => sceneFromObject);
}

/** Runs the layout method that the settings name, and reports its iterations. */
export function placeObjects(
  run: Run,
  stack: FrameStack,
  room: Room,
  objects: LayoutObject[],
): Promise<Placement[]> {
  const { settings, signal } = run.options;
  return refineLayout({
    stack,
    room,
    objects,
    settings,
    signal,
    onIteration: ({ iteration, fraction, loss, poses }) => {
      const moved = objects.map(({ sighting: { id } }, i) => ({ id, sceneFromObject: poses[i] }));
      run.emit({
        type: "layout",
        iteration,
        loss,
        poses: moved.filter((_, i) => objects[i].mesh.indices.length > 0),
      });
      run.progress(fraction);
    },
  });
}

export function isSolid({ mesh }: SceneObject): boolean {
  return mesh.indices.length > 0;
}
