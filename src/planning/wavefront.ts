import { type Vec3, vec3 } from "../geometry/transform.ts";
import { CELL } from "../mapping/distance-field.ts";
import type { FreeSpace } from "./free-space.ts";

/** A path that cuts corners is about this share of one that follows the cells. */
const SHORTCUT = 0.75;

/** The cells that the agent can reach from a point, found breadth first. */
export class Wavefront {
  /** Nearest first. */
  readonly cells: number[] = [];
  /** For each cell of the field, one more than the steps to it, or 0. */
  readonly #steps: Uint16Array;
  readonly #strides: number[];

  constructor(
    readonly space: FreeSpace,
    readonly start: Vec3,
    maxMetres = Infinity,
  ) {
    const { field } = space;
    const [nx, ny] = field.size;
    this.#steps = new Uint16Array(field.cellCount);
    this.#strides = (space.drive ? [1, nx * ny] : [1, nx, nx * ny]).flatMap((stride) => [stride, -stride]);
    const nearest = field.cellAt(start);
    for (const cell of nearest < 0 ? [] : [nearest, ...this.#strides.map((stride) => nearest + stride)])
      if (space.canTravel(start, space.positionOf(cell))) this.#reach(cell, 1);
    // The field's border is never clear, so a stride never wraps round it.
    for (const cell of this.cells) {
      const steps = this.#steps[cell];
      if (steps * CELL * SHORTCUT > maxMetres) break;
      const clearance = space.cellClearance(cell);
      for (const stride of this.#strides) {
        const next = cell + stride;
        if (this.#steps[next] === 0 && space.allows(clearance, space.cellClearance(next)))
          this.#reach(next, steps + 1);
      }
    }
  }

  reaches(cell: number): boolean {
    return this.#steps[cell] > 0;
  }

  /** About how far the agent must go. */
  metresTo(cell: number): number {
    const straight = vec3.distance(this.start, this.space.positionOf(cell));
    return Math.max(straight, (this.#steps[cell] - 1) * CELL * SHORTCUT);
  }

  /** From the start, through the cells between. */
  routeTo(goal: number): Vec3[] {
    const route = [goal];
    for (const cell of route) {
      const stride = this.#strides.find(
        (to) => this.reaches(cell + to) && this.#steps[cell + to] < this.#steps[cell],
      );
      if (stride) route.push(cell + stride);
    }
    return [this.start, ...route.reverse().map((cell) => this.space.positionOf(cell))];
  }

  #reach(cell: number, steps: number): void {
    this.#steps[cell] = steps;
    this.cells.push(cell);
  }
}
