import { randomLcg, randomNormal } from "d3-random";

/** Seeded random numbers. Several seeds name an independent stream, such as (run, object, stage). */
export class Random {
  /** Uniform in [0, 1). */
  readonly next: () => number;
  readonly normal: () => number;

  constructor(...seeds: number[]) {
    // Neighbouring seeds would give an LCG neighbouring streams, so they are hashed first.
    const mixed = seeds.reduce((hash, seed) => avalanche(hash ^ avalanche(seed + 1)), 0x9e3779b9);
    this.next = randomLcg(mixed / 2 ** 32);
    this.normal = randomNormal.source(this.next)();
  }

  between(low: number, high: number): number {
    return low + (high - low) * this.next();
  }

  /** Both ends are included. */
  integer(low: number, high: number): number {
    return Math.floor(this.between(low, high + 1));
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.integer(0, items.length - 1)];
  }
}

/** MurmurHash3's finaliser. */
function avalanche(value: number): number {
  const a = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const b = Math.imul(a ^ (a >>> 13), 0xc2b2ae35);
  return (b ^ (b >>> 16)) >>> 0;
}
