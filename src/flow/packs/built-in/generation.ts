import type { Tensor } from "onnxruntime-common";
import type { Mat4 } from "../../../geometry/transform.ts";
import type { Scope } from "../../../gpu/scope.ts";
import { cube, type Grid, resampled, voxelAt } from "../../../volume/grid.ts";
import { type Observed, observe } from "../../observed.ts";
import { type Graph, type OnnxRuntime, storeTensor, tensorOf } from "../../onnx.ts";
import type { FlowStage, TensorLayout } from "../../pack.ts";
import type { Source, Subject } from "../../subject.ts";
import { describeGrid, gatherEvidence } from "./evidence.ts";
import { COARSE, FINE, LATENT } from "./object-frame.ts";

export const GRAPH_NAMES = [
  "shape-condition",
  "shape-flow",
  "shape-decoder",
  "detail-condition",
  "detail-flow",
] as const;

export interface Model {
  runtime: OnnxRuntime;
  timeShift: number;
  graphs: Record<(typeof GRAPH_NAMES)[number], Graph>;
}

export interface Placement {
  grid: Grid;
  /** Whether the grid is fitted to the whole object, or is the wider one that its extent is sought in. */
  fitted: boolean;
  worldFromObject: Mat4;
}

/** What the two stages share while they generate one object. */
export class Generation {
  #observed?: Observed;

  constructor(
    readonly scope: Scope,
    readonly model: Model,
    readonly subject: Subject,
    readonly placement: Placement,
  ) {}

  readonly evidence = perSource(async (source) => {
    const { space, colors } = gatherEvidence(this.scope, this.subject, source, this.placement.grid);
    return {
      evidence: await tensorOf(this.model.runtime, space, [1, ...cube(FINE), 4]),
      colors: await tensorOf(this.model.runtime, colors, [1, ...cube(COARSE), 4]),
    };
  });

  /** Stage 1's `condition`, and its `estimate` of the coarse shape. */
  readonly encode = perSource(async (source) => {
    const grid = new this.model.runtime.ort.Tensor(describeGrid(this.placement.grid, this.placement.fitted));
    const { evidence } = await this.evidence(source);
    return this.model.graphs["shape-condition"].run(this.scope, { evidence, grid });
  });

  /** A stage whose state is the one tensor `x`, with `channels` numbers for each of `voxels` in a grid `side` across. */
  flow(
    graph: Graph,
    { voxels, side, channels }: { voxels: Int32Array; side: number; channels: number },
    inputsOf: (source: Source) => Promise<Record<string, Tensor>>,
  ): Omit<FlowStage<unknown>, "preview" | "decode"> {
    const { runtime, timeShift } = this.model;
    const cells = voxels.map((index) =>
      voxelAt(cube(side), index).reduceRight(
        (cell, at) => cell * LATENT + Math.floor((at * LATENT) / side),
        0,
      ),
    );
    const x: TensorLayout = { rows: voxels.length, channels, cells: this.scope.upload(cells) };
    const inputs = perSource(inputsOf);
    return {
      tensors: { x },
      timeShift,
      // The grid is known before sampling starts, so Eq. 7 needs no predicted pose.
      observed: async (sources) => {
        const grid = resampled(this.placement.grid, cube(LATENT));
        this.#observed ??= observe(this.scope, this.subject, sources, grid);
        return this.#observed;
      },
      velocities: (state, t, sources, into) =>
        runtime.gpu.scoped(async (step) => {
          const shared = {
            x: await tensorOf(runtime, state.x, [x.rows, channels]),
            t: new runtime.ort.Tensor(Float32Array.of(t)),
          };
          for (const [view, source] of sources.entries()) {
            const { velocity } = await graph.run(step, { ...shared, ...(await inputs(source)) });
            storeTensor(runtime.gpu, velocity, into.x, view * velocity.size * 4);
          }
          return sources.length;
        }),
    };
  }
}

/** Computes once for each source. */
function perSource<T>(compute: (source: Source) => Promise<T>): (source: Source) => Promise<T> {
  const results = new Map<Source, Promise<T>>();
  return (source) => {
    const result = results.get(source) ?? compute(source);
    results.set(source, result);
    return result;
  };
}
