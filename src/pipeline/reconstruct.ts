import { PackError } from "../flow/pack.ts";
import { endingAt } from "../layout/history.ts";
import { layoutSettingsSchema } from "../layout/layout-settings.ts";
import { finishSurfaces } from "./finish-surfaces.ts";
import { generateObjects } from "./generate-objects.ts";
import { layOut, requireRoomInLayout } from "./lay-out.ts";
import { keyOf, Memo } from "./memo.ts";
import { relateObjects } from "./relate-objects.ts";
import { type PackOptions, Run, type RunOptions } from "./run.ts";
import type { Scene } from "./scene.ts";
import { type Selected, selectObjects } from "./select-objects.ts";
import { type Surveyed, surveyCapture } from "./survey-capture.ts";

/** Turns a capture into placed objects. It rejects with the signal's reason when cancelled. */
export async function reconstruct(options: RunOptions): Promise<Scene> {
  requireMode(options);
  const run = new Run(options);
  return options.gpu.scoped(async (scope) =>
    reconstructSurveyed(run, await surveyCapture(run, scope), options),
  );
}

export function requireMode({ settings, pack }: Pick<RunOptions, "settings" | "pack">): void {
  if (settings.distilled && !pack.hasDistilledMode)
    throw new PackError(`${pack.name} has no distilled mode to preview with. Only SAM 3D Objects has.`);
}

/**
 * The stages that concern the objects. They leave the frames as they are, so many runs can share one survey,
 * and those that share a memo repeat no work.
 */
export function reconstructSurveyed(
  run: Run,
  surveyed: Surveyed,
  generator: PackOptions,
  shared?: Memo,
): Promise<Scene> {
  const { gpu, settings } = run.options;
  const { stack, survey } = surveyed;
  return gpu.scoped(async (scope) => {
    const memo = shared ?? new Memo(gpu);
    if (!shared) scope.defer(() => memo.dispose());
    const selected = await run.stage("select", () => selectAndRelate(run, surveyed, memo));
    const generated = await run.stage("generate", () => generateObjects(run, memo, generator, selected));
    const layoutKey = keyOf(
      generated.map(({ key }) => key),
      layoutSettingsSchema.parse(settings),
      settings.seed,
      run.options.locked?.map(({ id, madeFrom, sceneFromObject }) => [id, madeFrom, sceneFromObject]),
    );
    const { poses, history } = await run.stage("layout", () =>
      memo.get(layoutKey, () => layOut(run, stack, survey.room, generated)),
    );
    const surfaces = await run.stage("finish", () => finishSurfaces(run, memo, surveyed, generated, poses));
    return {
      survey,
      ...surfaces,
      ...(history && { layout: endingAt(history, surfaces.objects) }),
      leftOut: run.leftOut,
      settings,
      adapter: gpu.adapter.name,
      seconds: run.seconds,
    };
  });
}

/** The views of each object, or of those in `only`, and what the rest of the scene says of it. */
export async function selectAndRelate(
  run: Run,
  surveyed: Surveyed,
  memo: Memo,
  only?: readonly number[],
): Promise<Selected[]> {
  const chosen = await selectObjects(run, surveyed, only);
  requireRoomInLayout(run.options.settings, chosen.length);
  const subjects = await relateObjects(
    run,
    memo,
    surveyed,
    chosen.map(({ subject }) => subject),
  );
  return chosen.map(({ views }, i) => ({ views, subject: subjects[i] }));
}
