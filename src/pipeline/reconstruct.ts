import { PackError } from "../flow/pack.ts";
import { finishSurfaces } from "./finish-surfaces.ts";
import { generateObjects } from "./generate-objects.ts";
import { layOut, requireRoomInLayout } from "./lay-out.ts";
import { relateObjects } from "./relate-objects.ts";
import { type PackOptions, Run, type RunOptions } from "./run.ts";
import type { Scene } from "./scene.ts";
import { selectObjects } from "./select-objects.ts";
import { type Surveyed, surveyCapture } from "./survey-capture.ts";

/** Turns a capture into placed objects. It rejects with the signal's reason when cancelled. */
export async function reconstruct(options: RunOptions): Promise<Scene> {
  if (options.settings.distilled && !options.pack.hasDistilledMode)
    throw new PackError(
      `${options.pack.name} has no distilled mode to preview with. Only SAM 3D Objects has.`,
    );
  const run = new Run(options);
  return options.gpu.scoped(async (scope) =>
    reconstructSurveyed(run, await surveyCapture(run, scope), options),
  );
}

/** The stages that concern the objects. They leave the frames as they are, so many runs can share one survey. */
export function reconstructSurveyed(run: Run, surveyed: Surveyed, generator: PackOptions): Promise<Scene> {
  const { gpu, settings } = run.options;
  const { stack, survey } = surveyed;
  return gpu.scoped(async (scope) => {
    const selected = await run.stage("select", async () => {
      const chosen = await selectObjects(run, surveyed);
      requireRoomInLayout(settings, chosen.length);
      const subjects = await relateObjects(
        run,
        surveyed,
        chosen.map(({ subject }) => subject),
      );
      return chosen.map(({ views }, i) => ({ views, subject: subjects[i] }));
    });
    const generated = await run.stage("generate", () => generateObjects(run, scope, generator, selected));
    const poses = await run.stage("layout", () => layOut(run, stack, survey.room, generated));
    const surfaces = await run.stage("finish", () => finishSurfaces(run, surveyed, generated, poses));
    return {
      survey,
      ...surfaces,
      leftOut: run.leftOut,
      settings,
      adapter: gpu.adapter.name,
      seconds: run.seconds,
    };
  });
}
