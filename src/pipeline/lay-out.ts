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
  const solid = generated.map(({ object }) => object).filter(isSolid);
  const placements = await placeObjects(
    run,
    stack,
    room,
    solid.map((object) => ({ ...object, isGuess: true, isRigid: true })),
  );
  return generated.map(({ object }) => (placements[solid.indexOf(object)] ?? object).sceneFromObject);
}

/** Runs the layout method that the settings name, and reports its iterations. */
export async function placeObjects(
  run: Run,
  stack: FrameStack,
  room: Room,
  objects: LayoutObject[],
): Promise<Placement[]> {
  const { settings, signal } = run.options;
  const iterations = settings.layoutIterations;
  const poses = await refineLayout({
    stack,
    room,
    objects,
    iterations,
    seed: settings.seed,
    signal,
    onIteration: ({ iteration, loss, poses }) => {
      run.emit({
        type: "layout",
        iteration,
        loss,
        poses: objects.map(({ id }, i) => ({ id, sceneFromObject: poses[i] })),
      });
      run.progress(iteration / iterations);
    },
  });
  return poses.map((sceneFromObject) => ({ sceneFromObject }));
}

export function isSolid({ mesh }: SceneObject): boolean {
  return mesh.indices.length > 0;
}
