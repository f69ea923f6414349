import { advance } from "../../flow/fuse.ts";
import type { PackedShape, TracedStage, TracedStep } from "../../flow/fusion-trace.ts";
import type { Observed } from "../../flow/observed.ts";
import type { FlowStage, State } from "../../flow/pack.ts";
import type { SamplerStep } from "../../flow/sample.ts";
import type { Scope } from "../../gpu/scope.ts";
import { voxelCount } from "../../volume/grid.ts";
import { packShape } from "./pack-shape.ts";
import { fusedTensor } from "./replay.ts";
import { Tallier } from "./tally.ts";
import type { Witnesses } from "./witnesses.ts";

/** The most triangles of a step's shape, and of a stage's result. With them a trace of 50 steps stays under a megabyte. */
const [STEP_TRIANGLES, RESULT_TRIANGLES] = [2400, 8000];

/** Follows one stage while it is sampled. */
export class StageTracer {
  readonly #steps: (Omit<TracedStep, "shape"> & { estimate: State })[] = [];
  readonly #placings: TracedStage["placings"] = [];
  readonly #tallier: Tallier;
  #placed?: Observed;

  constructor(
    private readonly scope: Scope,
    private readonly stage: FlowStage<unknown>,
    private readonly witnesses: Witnesses,
    cellOfRow: Uint32Array,
    { grid }: Observed,
  ) {
    const [, { rows, channels }] = fusedTensor(stage);
    const sources = witnesses.sources.length;
    const sizes = { cells: voxelCount(grid), count: rows * channels, channels, sources };
    this.#tallier = new Tallier(scope, cellOfRow, sizes);
  }

  async add(step: SamplerStep): Promise<void> {
    const { t, sources, passes, kept, views, observed, before, velocities, votes, fused } = step;
    if (observed !== this.#placed) this.#placings.push(await this.witnesses.placing(observed));
    this.#placed = observed;
    const estimate: State = {};
    for (const [name, layout] of Object.entries(this.stage.tensors)) {
      estimate[name] = this.scope.copy(before[name]);
      advance(this.scope.gpu, layout, estimate[name], fused[name], 1 - t);
    }
    const [name] = fusedTensor(this.stage);
    const ballots = { t, views, votes, velocities: velocities[name], fused: fused[name] };
    const tally = views.length > 1 && { tally: await this.#tallier.step(ballots) };
    this.#steps.push({ t, sources, passes, kept, estimate, placing: this.#placings.length - 1, ...tally });
  }

  /** Decodes every step, only now, since a converted pack must swap its flow model for a decoder. */
  async finish(onShape: (share: number) => void): Promise<TracedStage> {
    const { gpu } = this.scope;
    const steps: TracedStep[] = [];
    for (const { estimate, ...step } of this.#steps) {
      const triangles = steps.length + 1 < this.#steps.length ? STEP_TRIANGLES : RESULT_TRIANGLES;
      const decode = async (scope: Scope): Promise<PackedShape> =>
        packShape(gpu, await this.stage.preview(scope, estimate), triangles);
      steps.push({ ...step, shape: await gpu.scoped(decode) });
      onShape(steps.length / this.#steps.length);
    }
    const tally = await this.#tallier.mean();
    return { live: this.#tallier.live, placings: this.#placings, steps, ...(tally && { tally }) };
  }
}
