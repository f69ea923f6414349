import type { FlowStage, GeneratedShape, Pack } from "../flow/pack.ts";
import { type SamplerStep, sample } from "../flow/sample.ts";
import type { Source, Subject } from "../flow/subject.ts";
import { Random } from "../geometry/random.ts";
import type { Scope } from "../gpu/scope.ts";
import type { ObjectViews } from "./scene.ts";
import type { Settings } from "./settings.ts";

export interface GenerateOptions {
  pack: Pack;
  settings: Settings;
  /** `fraction` is of both stages together. */
  onStep?: (step: SamplerStep, fraction: number) => Promise<void>;
}

/** Samples both stages for one object. The result lasts as long as `keep`; all else is freed. */
export function generateObject(
  keep: Scope,
  subject: Subject,
  { anchor, helpers }: Pick<ObjectViews, "anchor" | "helpers">,
  { pack, settings, onStep }: GenerateOptions,
): Promise<GeneratedShape> {
  const { gpu } = keep;
  const sources: Source[] = [settings.mergedAnchor ? "all frames" : anchor, ...helpers];
  return gpu.scoped(async (scope) => {
    const run = <Result>(index: number, stage: FlowStage<Result>): Promise<Result> =>
      sample(scope, stage, {
        ...settings,
        sources,
        random: new Random(settings.seed, subject.id, index),
        onStep: (step) => onStep?.(step, (index + (step.step + 1) / settings.steps) / 2),
      });
    const { field, worldFromObject } = await run(1, await run(0, await pack.begin(scope, subject)));
    return {
      worldFromObject,
      field: { grid: field.grid, distances: keep.copy(field.distances), colors: keep.copy(field.colors) },
    };
  });
}
