import indexWgsl from "#shaders/gpu/index.wgsl?raw";
import sortWgsl from "#shaders/gpu/sort.wgsl?raw";
import { Kernel } from "./kernel.ts";
import { PrefixSum } from "./scan.ts";
import type { Scope } from "./scope.ts";

/** Keys that one thread moves. Longer runs mean a smaller histogram, but fewer threads. */
const RUN = 512;
const MAX_DIGIT_BITS = 8;

const sources = [`const RUN = ${RUN}u; const MAX_DIGITS = ${2 ** MAX_DIGIT_BITS}u;`, indexWgsl, sortWgsl];
const tally = new Kernel("gpu/sort tally", sources, "tally");
const scatter = new Kernel("gpu/sort scatter", sources, "scatter");

/** A stable radix sort of u32 keys with u32 values. Fill `keys` and `values`, sort, and read them again. */
export class RadixSort {
  /** `sort` swaps these for other buffers, so do not keep them across it. */
  keys: GPUBuffer;
  values: GPUBuffer;
  #spare: { sortedKeys: GPUBuffer; sortedValues: GPUBuffer };
  readonly #histogram: { histogram: GPUBuffer; histogramSize: GPUBuffer };
  readonly #prefixSum: PrefixSum;

  constructor(
    private readonly scope: Scope,
    readonly capacity: number,
  ) {
    const list = (): GPUBuffer => scope.buffer(capacity * 4);
    this.keys = list();
    this.values = list();
    this.#spare = { sortedKeys: list(), sortedValues: list() };
    const bins = Math.ceil(capacity / RUN) * 2 ** MAX_DIGIT_BITS;
    this.#histogram = { histogram: scope.buffer(bins * 4), histogramSize: scope.buffer(4) };
    this.#prefixSum = new PrefixSum(scope, bins);
  }

  /** Sorts as many keys as the u32 that starts `count` says. Every key must be under 2^`bits`. */
  sort(count: GPUBuffer, bits = 32): void {
    const digitBits = Math.ceil(bits / Math.ceil(bits / MAX_DIGIT_BITS));
    const runs = Math.ceil(this.capacity / RUN);
    const { histogram, histogramSize } = this.#histogram;
    for (let shift = 0; shift < bits; shift += digitBits) {
      const { keys, values } = this;
      const params = { limit: this.capacity, shift, digits: 2 ** digitBits };
      const bindings = { params, count, keys, values, ...this.#histogram, ...this.#spare };
      this.scope.gpu.dispatch(tally, bindings, runs);
      this.#prefixSum.scan(histogram, runs * params.digits, histogramSize);
      this.scope.gpu.dispatch(scatter, bindings, runs);
      this.keys = this.#spare.sortedKeys;
      this.values = this.#spare.sortedValues;
      this.#spare = { sortedKeys: keys, sortedValues: values };
    }
  }
}
