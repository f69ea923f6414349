import type { FrameStack } from "../frames/frame-stack.ts";
import type { Similarity } from "../geometry/transform.ts";
import type { LayoutObject, Placement } from "../layout/placement.ts";
import { refineLayout } from "../layout/refine-layout.ts";
import type { Room } from "../structure/room.ts";
import type { GeneratedObject } from "./finish-surfaces.ts";
import type { Run } from "./run.ts";
import type { SceneObject } from "./scene.ts";

/** A pose for each object. One that came out empty keeps its own, since its measured surface may yet serve. */
export async function layOut(
  run: Run,
  stack: FrameStack,
  room: Room,
  generated: GeneratedObject[],
): Promise<Similarity[]> {
  const objects = generated.map(({ object, subject }) => ({
    ...object,
    sighting: subject,
    isGuess: true,
    isRigid: true,
  }));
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
