import type { Pack } from "../flow/pack.ts";
import type { SamplerStep } from "../flow/sample.ts";
import { transformMesh } from "../geometry/mesh.ts";
import { mat4, rigidSimilarity } from "../geometry/transform.ts";
import type { Scope } from "../gpu/scope.ts";
import { generatedSurface } from "../surface/generated-surface.ts";
import { finishSurfaces, type GeneratedObject } from "./finish-surfaces.ts";
import { generateObject } from "./generate-object.ts";
import { isSolid, layOut } from "./lay-out.ts";
import { relateObjects } from "./relate-objects.ts";
import { Run, type RunOptions } from "./run.ts";
import type { Scene } from "./scene.ts";
import { type Selected, selectObjects } from "./select-objects.ts";
import { type Surveyed, surveyCapture } from "./survey-capture.ts";

/** Turns a capture into placed objects. It rejects with the signal's reason when cancelled. */
export function reconstruct(options: RunOptions): Promise<Scene> {
  const run = new Run(options);
  return options.gpu.scoped(async (scope) =>
    reconstructSurveyed(run, await surveyCapture(run, scope), options.pack),
  );
}

/** The stages that concern the objects. They leave the frames as they are, so many runs can share one survey. */
export function reconstructSurveyed(run: Run, surveyed: Surveyed, pack: Pack): Promise<Scene> {
  const { gpu, settings } = run.options;
  const { stack, survey } = surveyed;
  return gpu.scoped(async (scope) => {
    const selected = await run.stage("select", async () => {
      const chosen = await selectObjects(run, surveyed);
      const subjects = await relateObjects(
        run,
        surveyed,
        chosen.map(({ subject }) => subject),
      );
      return chosen.map(({ views }, i) => ({ views, subject: subjects[i] }));
    });
    const generated = await run.stage("generate", () => generate(run, scope, pack, selected));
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

async function generate(
  run: Run,
  scope: Scope,
  pack: Pack,
  selected: Selected[],
): Promise<GeneratedObject[]> {
  const generated: GeneratedObject[] = [];
  for (const [i, { subject, views }] of selected.entries()) {
    const onStep = ({ sources }: SamplerStep, fraction: number): Promise<void> => {
      run.modelPasses += sources.length;
      return run.checkpoint((i + fraction) / selected.length);
    };
    const shape = await generateObject(scope, subject, views, { ...run.options, pack, onStep });
    const mesh = transformMesh(
      await generatedSurface(scope.gpu, shape.field),
      mat4.inverse(shape.worldFromObject),
    );
    const object = { ...views, mesh, sceneFromObject: rigidSimilarity(shape.worldFromObject) };
    if (isSolid(object)) run.emit({ type: "object", object });
    generated.push({ subject, shape, object });
  }
  return generated;
}
