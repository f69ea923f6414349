import { cumsum, range, sort } from "d3-array";
import indexWgsl from "#shaders/gpu/index.wgsl?raw";
import tallyWgsl from "#shaders/inspection/fusion/tally.wgsl?raw";
import { DISTANCE_SCALE, FULL_VOTE, type Tally } from "../../flow/fusion-trace.ts";
import { Kernel } from "../../gpu/kernel.ts";
import type { Scope } from "../../gpu/scope.ts";

/** The buffers that the fuse kernel read and wrote in one step. */
export interface Ballots {
  t: number;
  views: readonly number[];
  velocities: GPUBuffer;
  votes: GPUBuffer;
  fused: GPUBuffer;
}

const [add, quantise] = ["add", "quantise"].map(
  (entry) => new Kernel(`inspection/tally ${entry}`, [indexWgsl, tallyWgsl], entry),
);

/** Sums up a stage's fused steps cell by cell. It counts the votes that the sampler cast, and casts none. */
export class Tallier {
  /** 1 for each cell that has a row. */
  readonly live: Uint8Array;
  readonly #buffers: Record<"starts" | "rows" | "step" | "total" | "bytes", GPUBuffer>;
  #steps = 0;

  constructor(
    private readonly scope: Scope,
    cellOfRow: Uint32Array,
    private readonly sizes: { cells: number; count: number; channels: number; sources: number },
  ) {
    const rowCounts = new Uint32Array(sizes.cells);
    for (const cell of cellOfRow) rowCounts[cell]++;
    this.live = Uint8Array.from(rowCounts, Math.sign);
    const words = Math.ceil((sizes.cells * (1 + 2 * sizes.sources)) / 4);
    this.#buffers = {
      starts: scope.upload(Uint32Array.of(0, ...cumsum(rowCounts))),
      rows: scope.upload(Uint32Array.from(sort(range(cellOfRow.length), (row) => cellOfRow[row]))),
      step: scope.buffer(words * 16),
      total: scope.buffer(words * 16),
      bytes: scope.buffer(words * 4),
    };
  }

  step({ t, views, ...ballots }: Ballots): Promise<Tally> {
    const { step, total, starts, rows } = this.#buffers;
    const params = { ...this.sizes, views: views.length, sourceOfView: views, timeLeft: 1 - t };
    this.scope.gpu.clear(step);
    for (const sums of [step, total])
      this.scope.gpu.dispatch(add, { ...ballots, starts, rows, sums, params }, this.sizes.cells);
    this.#steps++;
    return this.#read(step, 1);
  }

  /** Of the steps so far, if there were any. */
  async mean(): Promise<Tally | undefined> {
    return this.#steps > 0 ? this.#read(this.#buffers.total, this.#steps) : undefined;
  }

  async #read(sums: GPUBuffer, steps: number): Promise<Tally> {
    const { bytes } = this.#buffers;
    const { cells, sources } = this.sizes;
    const params = { ...this.sizes, steps, fullVote: FULL_VOTE, distanceScale: DISTANCE_SCALE };
    this.scope.gpu.dispatch(quantise, { sums, bytes, params }, bytes.size / 4);
    const all = new Uint8Array(await this.scope.gpu.read(bytes));
    const planes = (first: number, count: number): Uint8Array =>
      all.slice(first * cells, (first + count) * cells);
    return {
      disagreement: planes(0, 1),
      dissent: planes(1, sources),
      rejected: planes(1 + sources, sources),
    };
  }
}
