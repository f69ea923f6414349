import type { FusionRecord } from "../flow/fusion-record.ts";
import { RULES } from "../flow/fusion-rules.ts";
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
  gaussians?: boolean;
  /** `fraction` is of both stages together. */
  onStep?: (step: SamplerStep, fraction: number, stage: FlowStage<unknown>) => Promise<void>;
}

export interface RecordedShape extends GeneratedShape {
  fusion: FusionRecord;
}

type ChosenViews = Pick<ObjectViews, "anchor" | "helpers">;

/** What the sampler conditions on: the anchor or all frames, then the helpers. */
export function sourcesOf({ anchor, helpers }: ChosenViews, { fusion, mergedAnchor }: Settings): Source[] {
  return [mergedAnchor ? "all frames" : anchor, ...(RULES.get(fusion).anchorAlone ? [] : helpers)];
}

/** Samples both stages for one object. The result lasts as long as `keep`; all else is freed. */
export function generateObject(
  keep: Scope,
  subject: Subject,
  views: ChosenViews,
  { pack, settings, gaussians, onStep }: GenerateOptions,
): Promise<RecordedShape> {
  const sources = sourcesOf(views, settings);
  const helpers = sources.slice(1) as number[];
  const plan = {
    anchor: views.anchor,
    helpers,
    gaussians,
    distilledSteps: settings.distilled ? settings.steps : undefined,
  };
  const fusion: FusionRecord = [[], []];
  return keep.gpu.scoped(async (scope) => {
    const run = <Result>(index: number, stage: FlowStage<Result>): Promise<Result> =>
      sample(scope, stage, {
        ...settings,
        sources,
        random: new Random(settings.seed, subject.id, index),
        onStep: (step) => {
          fusion[index].push({ t: step.t, sources: step.sources, passes: step.passes, kept: step.kept });
          return onStep?.(step, (index + step.fraction) / 2, stage);
        },
      });
    const { field, ...shape } = await run(1, await run(0, await pack.begin(scope, subject, plan)));
    return {
      ...shape,
      fusion,
      field: { grid: field.grid, distances: keep.copy(field.distances), colors: keep.copy(field.colors) },
    };
  });
}
