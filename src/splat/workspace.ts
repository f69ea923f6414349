import type { Gpu } from "../gpu/gpu.ts";
import { PrefixSum } from "../gpu/scan.ts";
import { Scope } from "../gpu/scope.ts";

/** Spare room, so that a scene that changes slowly does not reallocate on every pass. */
export const HEADROOM = 1.25;
/** WebGPU's default limit. */
const MAX_BINDING_BYTES = 2 ** 27;
/** A binding must hold at least one of its structs, and the largest is a View. */
const MIN_BYTES = 128;

/** Named GPU memory that is kept from one rendering to the next, and grows to fit. */
export class Workspace {
  readonly #held = new Map<string, { scope: Scope; capacity: number; value: unknown }>();

  constructor(readonly gpu: Gpu) {}

  buffer(name: string, bytes: number): GPUBuffer {
    return this.hold(name, Math.max(bytes, MIN_BYTES), (scope, capacity) =>
      scope.buffer(Math.min(capacity, MAX_BINDING_BYTES)),
    );
  }

  zeroed(name: string, bytes: number): GPUBuffer {
    const buffer = this.buffer(name, bytes);
    this.gpu.clear(buffer, bytes);
    return buffer;
  }

  prefixSum(capacity: number): PrefixSum {
    return this.hold("prefixSum", capacity, (scope, n) => new PrefixSum(scope, n));
  }

  /** Replaces the first `count` values with their inclusive prefix sums, and returns the last. */
  async scanToTotal(values: GPUBuffer, count: number): Promise<number> {
    if (count === 0) return 0;
    return this.prefixSum(count).scanToTotal(values, count);
  }

  /** What `create` last made under this name, or a larger one if that is too small. */
  hold<T>(name: string, needed: number, create: (scope: Scope, capacity: number) => T): T {
    let held = this.#held.get(name);
    if (!held || held.capacity < needed) {
      held?.scope.dispose();
      const scope = new Scope(this.gpu);
      const capacity = Math.ceil(needed * HEADROOM) + 1;
      held = { scope, capacity, value: create(scope, capacity) };
      this.#held.set(name, held);
    }
    return held.value as T;
  }

  dispose(): void {
    for (const { scope } of this.#held.values()) scope.dispose();
    this.#held.clear();
  }
}
