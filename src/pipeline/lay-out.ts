import type { FrameStack } from "../frames/frame-stack.ts";
import type { Similarity } from "../geometry/transform.ts";
import { MAX_ADAM_OBJECTS } from "../layout/adam/refine-by-adam.ts";
import type { LayoutHistory } from "../layout/history.ts";
import { LAYOUT_PRESETS } from "../layout/layout-settings.ts";
import { weightsOf } from "../layout/loss-terms.ts";
import type { LayoutObject, Placement } from "../layout/placement.ts";
import { recordLayout } from "../layout/record-layout.ts";
import { refineLayout } from "../layout/refine-layout.ts";
import type { Room } from "../structure/room.ts";
import type { GeneratedObject } from "./finish-surfaces.ts";
import type { Run } from "./run.ts";
import type { SceneObject } from "./scene.ts";
import type { Settings } from "./settings.ts";

/** Generating can take hours, so a layout that would refuse the objects or a loss term does so before it. */
export function requireRoomInLayout(settings: Settings, objects: number): void {
  const { layoutMethod, layoutIterations } = settings;
  if (layoutIterations > 0) weightsOf(settings);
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
): Promise<{ poses: Similarity[]; history?: LayoutHistory }> {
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
  const { placements, history } = await placeObjects(run, stack, room, objects);
  return { poses: placements.map(({ sceneFromObject }) => sceneFromObject), history };
}

/** Runs the layout method that the settings name, and reports its iterations. A locked object takes the place of its namesake. */
export async function placeObjects(
  run: Run,
  stack: FrameStack,
  room: Room,
  objects: LayoutObject[],
): Promise<{ placements: Placement[]; history?: LayoutHistory }> {
  const { settings, signal, locked = [] } = run.options;
  const free = objects.filter(({ sighting }) => !locked.some(({ id }) => id === sighting.id));
  const held = locked.map((object) => ({ ...object, locked: true }));
  const { placements, history } = await recordLayout(
    { stack, room, objects: free, held, settings, signal },
    (step, fraction) => {
      run.emit({ type: "layout", ...step });
      run.progress(fraction);
    },
  );
  return {
    placements: objects.map(
      (object) => placements[free.indexOf(object)] ?? { sceneFromObject: object.sceneFromObject },
    ),
    history,
  };
}

export function isSolid({ mesh }: SceneObject): boolean {
  return mesh.indices.length > 0;
}
