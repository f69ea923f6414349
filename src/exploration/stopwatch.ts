import { sum } from "d3-array";

/** Adds up elapsed seconds by name. */
export class Stopwatch<Name extends string> {
  readonly seconds: Partial<Record<Name, number>> = {};

  get total(): number {
    return sum(Object.values<number | undefined>(this.seconds));
  }

  async time<T>(name: Name, work: () => Promise<T> | T): Promise<T> {
    const start = performance.now();
    const result = await work();
    this.seconds[name] = (this.seconds[name] ?? 0) + (performance.now() - start) / 1000;
    return result;
  }
}
