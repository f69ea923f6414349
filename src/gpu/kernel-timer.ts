import type { Scope } from "./scope.ts";

export interface KernelTime {
  dispatches: number;
  seconds: number;
}

/** Two timestamps each, and WebGPU allows a set 4096. */
const PASSES_PER_SET = 2048;

/** Adds up the device's own timestamps by label. `Gpu.timed` makes one. */
export class KernelTimer {
  readonly #sets: { querySet: GPUQuerySet; labels: string[] }[] = [];

  constructor(private readonly scope: Scope) {}

  /** What a pass must write to be counted under `label`. */
  timestampWrites(label: string): GPUComputePassTimestampWrites {
    let set = this.#sets.at(-1);
    if (!set || set.labels.length === PASSES_PER_SET) {
      const querySet = this.scope.gpu.device.createQuerySet({ type: "timestamp", count: 2 * PASSES_PER_SET });
      this.scope.defer(() => querySet.destroy());
      set = { querySet, labels: [] };
      this.#sets.push(set);
    }
    const end = 2 * set.labels.push(label) - 1;
    return { querySet: set.querySet, beginningOfPassWriteIndex: end - 1, endOfPassWriteIndex: end };
  }

  /** The passes must have been submitted. */
  async read(): Promise<Map<string, KernelTime>> {
    const { gpu } = this.scope;
    const usage = GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC;
    const resolved = gpu.createBuffer(2 * PASSES_PER_SET * 8, usage);
    this.scope.defer(() => resolved.destroy());
    const times = new Map<string, KernelTime>();
    for (const { querySet, labels } of this.#sets) {
      const encoder = gpu.device.createCommandEncoder();
      encoder.resolveQuerySet(querySet, 0, 2 * labels.length, resolved, 0);
      gpu.device.queue.submit([encoder.finish()]);
      const nanoseconds = new BigInt64Array(await gpu.read(resolved));
      labels.forEach((label, i) => {
        const { dispatches, seconds } = times.get(label) ?? { dispatches: 0, seconds: 0 };
        // A device may reset its clock, which would give a negative time.
        const elapsed = Math.max(0, Number(nanoseconds[2 * i + 1] - nanoseconds[2 * i]) / 1e9);
        times.set(label, { dispatches: dispatches + 1, seconds: seconds + elapsed });
      });
    }
    return times;
  }
}
