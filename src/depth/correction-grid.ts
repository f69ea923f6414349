/** Nodes across, down, and from near to far. As in `apply-fit.wgsl`. */
const GRID = [17, 17, 9];
/** Coarse to fine. Each one's nodes are among `GRID`'s. */
const LEVELS = [[2, 2, 2], [3, 3, 3], [5, 5, 5], [9, 9, 9], GRID];
/** As if this much weight at each node said that nothing is wrong there. */
const PRIOR_WEIGHT = 0.3;

/** A value to reach at a place in the unit cube. */
export interface Target {
  at: number[];
  value: number;
  weight: number;
}

/**
 * A smooth field through the targets, which ignores those that miss it by far more than `tolerance`. Its third axis
 * lets an object and the wall behind it be corrected apart, as in a bilateral grid.
 */
export function fitGrid(targets: readonly Target[], tolerance: number): Float32Array {
  const grid = new Float32Array(GRID[0] * GRID[1] * GRID[2]);
  const residuals = Float64Array.from(targets, ({ value }) => value);
  for (const [level, size] of LEVELS.entries()) {
    const corners = new Corners(
      size,
      targets.map(({ at }) => at),
    );
    const total = new Float32Array(size[0] * size[1] * size[2]);
    for (const scale of [2, 1.4, 1].map((times) => (times * tolerance) / Math.sqrt(level + 1))) {
      const step = corners.means(
        residuals,
        (i) => targets[i].weight / (1 + (residuals[i] / scale) ** 2) ** 2,
      );
      for (let i = 0; i < residuals.length; i++) residuals[i] -= corners.valueAt(step, i);
      for (let node = 0; node < total.length; node++) total[node] += step[node];
    }
    const fine = NODES_IN[level];
    for (let node = 0; node < grid.length; node++) grid[node] += fine.valueAt(total, node);
  }
  return grid;
}

export function valuesIn(grid: Float32Array, places: readonly number[][]): number[] {
  const corners = new Corners(GRID, places);
  return places.map((_, i) => corners.valueAt(grid, i));
}

/** The eight nodes around each of some places, and their shares of it. */
class Corners {
  readonly #nodes: Uint16Array;
  readonly #shares: Float32Array;

  constructor(
    private readonly size: readonly number[],
    places: readonly number[][],
  ) {
    this.#nodes = new Uint16Array(places.length * 8);
    this.#shares = new Float32Array(places.length * 8).fill(1);
    places.forEach((place, i) => {
      for (let axis = 0, stride = 1; axis < 3; stride *= size[axis++]) {
        const along = Math.min(Math.max(place[axis], 0), 1) * (size[axis] - 1);
        const low = Math.min(Math.floor(along), size[axis] - 2);
        for (let corner = 0; corner < 8; corner++) {
          const isHigh = (corner >> axis) & 1;
          this.#nodes[i * 8 + corner] += (low + isHigh) * stride;
          this.#shares[i * 8 + corner] *= isHigh ? along - low : 1 - along + low;
        }
      }
    });
  }

  valueAt(grid: Float32Array, place: number): number {
    let value = 0;
    for (let k = place * 8; k < place * 8 + 8; k++) value += grid[this.#nodes[k]] * this.#shares[k];
    return value;
  }

  means(values: Float64Array, weightOf: (place: number) => number): Float32Array {
    const sums = new Float32Array(this.size[0] * this.size[1] * this.size[2]);
    const weights = sums.map(() => PRIOR_WEIGHT);
    for (let place = 0; place < values.length; place++) {
      const weight = weightOf(place);
      for (let k = place * 8; k < place * 8 + 8; k++) {
        sums[this.#nodes[k]] += values[place] * weight * this.#shares[k];
        weights[this.#nodes[k]] += weight * this.#shares[k];
      }
    }
    return sums.map((sum, node) => sum / weights[node]);
  }
}

const NODES = Array.from({ length: GRID[0] * GRID[1] * GRID[2] }, (_, node) =>
  [node, node / GRID[0], node / GRID[0] / GRID[1]].map(
    (index, axis) => (Math.floor(index) % GRID[axis]) / (GRID[axis] - 1),
  ),
);
const NODES_IN = LEVELS.map((size) => new Corners(size, NODES));
