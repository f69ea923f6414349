import indexWgsl from "#shaders/gpu/index.wgsl?raw";
import sortWgsl from "#shaders/gpu/sort.wgsl?raw";
import aloneWgsl from "#shaders/gpu/sort-alone.wgsl?raw";
import sortTeamWgsl from "#shaders/gpu/sort-team.wgsl?raw";
import teamWgsl from "#shaders/gpu/team.wgsl?raw";
import { Kernel } from "./kernel.ts";
import { PrefixSum } from "./scan.ts";
import type { Scope } from "./scope.ts";
import { suitsTeams, TEAM_SIZE } from "./team.ts";

/** Keys that one thread or team moves. Longer runs mean a smaller histogram, but fewer threads. */
const RUN = 1024;
const MAX_DIGIT_BITS = 8;

function passes(threadsPerRun: number, ...sources: string[]) {
  const code = [`const RUN = ${RUN}u; const MAX_DIGITS = ${2 ** MAX_DIGIT_BITS}u;`, sortWgsl, ...sources];
  const [tally, scatter] = ["tally", "scatter"].map((entry) => new Kernel(`gpu/sort ${entry}`, code, entry));
  return { threadsPerRun, tally, scatter };
}

const ALONE = passes(1, indexWgsl, aloneWgsl);
const IN_TEAMS = passes(TEAM_SIZE, teamWgsl, sortTeamWgsl);

/** A stable radix sort of u32 keys with u32 values. Fill `keys` and `values`, sort, and read them again. */
export class RadixSort {
  /** Sorting swaps these for other buffers, so do not keep them across it. */
  keys: GPUBuffer;
  values: GPUBuffer;
  #spare: { sortedKeys: GPUBuffer; sortedValues: GPUBuffer };
  readonly #histogram: { histogram: GPUBuffer; histogramSize: GPUBuffer };
  readonly #prefixSum: PrefixSum;

  constructor(
    private readonly scope: Scope,
    readonly capacity: number,
    private readonly teams = suitsTeams(scope.gpu),
  ) {
    const list = (): GPUBuffer => scope.buffer(capacity * 4);
    this.keys = list();
    this.values = list();
    this.#spare = { sortedKeys: list(), sortedValues: list() };
    const bins = Math.ceil(capacity / RUN) * 2 ** MAX_DIGIT_BITS;
    this.#histogram = { histogram: scope.buffer(bins * 4), histogramSize: scope.buffer(4) };
    this.#prefixSum = new PrefixSum(scope, bins);
  }

  /**
   * Sorts as many keys as the u32 that starts `count` says. Every key must be under 2^`bits`.
   * If `origins` is given, `values` is not used, and `origins` gets the place that each key came from.
   */
  sort(count: GPUBuffer, bits = 32, origins?: GPUBuffer): void {
    const { threadsPerRun, tally, scatter } = this.teams ? IN_TEAMS : ALONE;
    const digitBits = Math.ceil(bits / Math.ceil(bits / MAX_DIGIT_BITS));
    const runs = Math.ceil(this.capacity / RUN);
    const { histogram, histogramSize } = this.#histogram;
    for (let shift = 0; shift < bits; shift += digitBits) {
      const { keys, values } = this;
      const numbered = Number(origins !== undefined && shift === 0);
      const params = { limit: this.capacity, shift, digits: 2 ** digitBits, numbered };
      const bindings = { params, count, keys, values, ...this.#histogram, ...this.#spare };
      if (origins && shift + digitBits >= bits) bindings.sortedValues = origins;
      this.scope.gpu.dispatch(tally, bindings, runs * threadsPerRun);
      this.#prefixSum.scan(histogram, runs * params.digits, histogramSize);
      this.scope.gpu.dispatch(scatter, bindings, runs * threadsPerRun);
      this.keys = this.#spare.sortedKeys;
      this.values = this.#spare.sortedValues;
      this.#spare = { sortedKeys: keys, sortedValues: values };
    }
  }
}
