import { RULES } from "../../flow/fusion-rules.ts";
import type { FusionTrace, PackedShape, TracedStage, TracedView } from "../../flow/fusion-trace.ts";
import type { FlowStage } from "../../flow/pack.ts";
import type { SamplerStep } from "../../flow/sample.ts";
import type { Scope } from "../../gpu/scope.ts";
import { generateObject, sourcesOf } from "../../pipeline/generate-object.ts";
import { settingsFor } from "../../pipeline/object-settings.ts";
import type { Workbench } from "../../pipeline/workbench.ts";
import { packShape } from "./pack-shape.ts";
import { type Replay, type ReplayOptions, recordStep, selectedAsRun } from "./replay.ts";
import { StageTracer } from "./trace-stage.ts";
import { Witnesses } from "./witnesses.ts";

const GHOST_TRIANGLES = 5000;
/** For progress: a view alone takes about this share of the time of the fused replay, and sampling this share of a stage's. */
const [GHOST_WORK, SAMPLING_SHARE] = [0.3, 0.6];

export interface TraceOptions extends ReplayOptions {
  /** Whether each view also generates the object alone. That is the default, and about doubles the time. */
  ghosts?: boolean;
}

/** Samples an object again from its seed. It gives the trace, which is small, and the exact numbers, which are not. */
export async function traceFusion(
  bench: Workbench,
  id: number,
  options: TraceOptions,
): Promise<{ trace: FusionTrace; replay: Replay }> {
  const { pack, ghosts = true, signal, onProgress } = options;
  const settings = settingsFor(options.settings, id);
  const { subject, views: chosen } = await selectedAsRun(bench, id, options);
  const { gpu } = subject.stack;
  const sources = sourcesOf(chosen, settings);
  const witnesses = new Witnesses(subject, sources, chosen.anchor);
  const report = (done: number, doing: string): void => {
    signal?.throwIfAborted();
    onProgress?.({ fraction: done / (1 + (ghosts ? sources.length * GHOST_WORK : 0)), doing });
  };

  const replay: Replay = { sources, stepCount: settings.steps, stages: [] };
  const stages: TracedStage[] = [];
  const { worldFromObject } = await gpu.scoped((scope) => {
    let tracer: StageTracer;
    const onStep = async (step: SamplerStep, _: number, stage: FlowStage<unknown>): Promise<void> => {
      const index = stages.length;
      await recordStep(gpu, replay, step, stage);
      if (step.step === 0)
        tracer = new StageTracer(scope, stage, witnesses, replay.stages[index].cellOfRow, step.observed);
      await tracer.add(step);
      report((index + step.fraction * SAMPLING_SHARE) / 2, `Sampling stage ${index + 1}`);
      if (step.step + 1 < settings.steps) return;
      const onShape = (share: number): void =>
        report((index + SAMPLING_SHARE + share * (1 - SAMPLING_SHARE)) / 2, `Decoding stage ${index + 1}`);
      stages.push(await tracer.finish(onShape));
    };
    return generateObject(scope, subject, chosen, { pack, settings, onStep });
  });

  const views: TracedView[] = [];
  for (const [view, source] of sources.entries()) {
    const picture = await witnesses.picture(view);
    const generateAlone = async (scope: Scope): Promise<PackedShape> => {
      const { field } = await generateObject(
        scope,
        subject,
        { anchor: picture.frame, helpers: [] },
        {
          pack,
          settings: { ...settings, fusion: "anchor-only", mergedAnchor: source === "all frames" },
          onStep: async (_, share) =>
            report(1 + (view + share) * GHOST_WORK, `View ${view + 1} of ${sources.length} alone`),
        },
      );
      return packShape(gpu, field, GHOST_TRIANGLES);
    };
    views.push({ source, picture, ...(ghosts && { alone: await gpu.scoped(generateAlone) }) });
  }
  const cells = replay.stages[0].steps[0].grid.size;
  const rule = RULES.get(settings.fusion).label;
  return { trace: { rule, sceneFromObject: worldFromObject, cells, views, stages }, replay };
}
