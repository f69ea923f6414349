import indexWgsl from "#shaders/gpu/index.wgsl?raw";
import scanWgsl from "#shaders/gpu/scan.wgsl?raw";
import { Kernel } from "./kernel.ts";
import type { Scope } from "./scope.ts";

/** Values that one thread sums. */
const RUN = 128;

const sources = [`const RUN = ${RUN}u;`, indexWgsl, scanWgsl];
const reduce = new Kernel("gpu/scan reduce", sources, "reduce");
const spread = new Kernel("gpu/scan spread", sources, "spread");

/** Inclusive prefix sums of up to `capacity` u32 values. Sums stop at 2^32 - 1 and never wrap. */
export class PrefixSum {
  readonly #sums: GPUBuffer[] = [];
  readonly #everything: GPUBuffer;

  constructor(
    private readonly scope: Scope,
    capacity: number,
  ) {
    let runs = capacity;
    do {
      runs = Math.ceil(runs / RUN);
      this.#sums.push(scope.buffer(runs * 4));
    } while (runs > 1);
    this.#everything = scope.upload(Uint32Array.of(capacity));
  }

  /** Scans the first `limit` values in place, or fewer if the u32 that starts `count` is smaller. */
  scan(values: GPUBuffer, limit: number, count = this.#everything): void {
    const scanLevel = (level: number, size: number): void => {
      const runs = Math.ceil(size / RUN);
      const bindings = {
        params: { limit, level },
        count,
        values: this.#sums[level - 1] ?? values,
        sums: this.#sums[level],
      };
      if (runs > 1) {
        this.scope.gpu.dispatch(reduce, bindings, runs);
        scanLevel(level + 1, runs);
      }
      this.scope.gpu.dispatch(spread, bindings, runs);
    };
    scanLevel(0, limit);
  }

  /** Scans the first `count` values, of which there is at least one, and returns their sum. */
  async scanToTotal(values: GPUBuffer, count: number): Promise<number> {
    this.scan(values, count);
    return new Uint32Array(await this.scope.gpu.read(values, 4, (count - 1) * 4))[0];
  }
}
