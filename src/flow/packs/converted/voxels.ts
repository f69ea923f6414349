import { range } from "d3-array";

/** Some voxels of a cubic grid, each with a row in a graph's tensors, and the index tables that graphs need of them. */
export class Voxels {
  readonly count: number;
  #rows?: Int32Array;

  /** `coords` is x, y, z a row. */
  constructor(
    readonly side: number,
    readonly coords: Int32Array,
  ) {
    this.count = coords.length / 3;
  }

  /** From cells' numbers, in which z varies fastest. The rows are in their order, without repeats. */
  static ofCells(side: number, cells: Iterable<number>): Voxels {
    const sorted = Int32Array.from(new Set(cells)).sort();
    const coords = new Int32Array(sorted.length * 3);
    sorted.forEach((cell, row) => {
      coords.set([Math.floor(cell / side ** 2), Math.floor(cell / side) % side, cell % side], row * 3);
    });
    return new Voxels(side, coords);
  }

  static all(side: number): Voxels {
    return Voxels.ofCells(side, range(side ** 3));
  }

  /** The row of each of the grid's cells, or -1. */
  get rows(): Int32Array {
    if (!this.#rows) {
      this.#rows = new Int32Array(this.side ** 3).fill(-1);
      for (const [row, cell] of this.cells().entries()) this.#rows[cell] = row;
    }
    return this.#rows;
  }

  /** Each row's cell in a grid `side` across, after `move` has acted on each of its coordinates. */
  cells(side = this.side, move = (at: number, _axis: number): number => at): Int32Array {
    const { coords: c } = this;
    return new Int32Array(this.count).map(
      (_, row) => (move(c[row * 3], 0) * side + move(c[row * 3 + 1], 1)) * side + move(c[row * 3 + 2], 2),
    );
  }

  /** [27, count]: the row at each offset from (-1, -1, -1) to (1, 1, 1), or -1. */
  neighbours(first = 0, count = this.count): Int32Array {
    const { side, coords, rows } = this;
    const table = new Int32Array(27 * count);
    for (let i = 0; i < count; i++) {
      const at = (first + i) * 3;
      let entry = i;
      for (let x = coords[at] - 1; x <= coords[at] + 1; x++)
        for (let y = coords[at + 1] - 1; y <= coords[at + 1] + 1; y++)
          for (let z = coords[at + 2] - 1; z <= coords[at + 2] + 1; z++, entry += count) {
            const isInside = (x | y | z) >= 0 && x < side && y < side && z < side;
            table[entry] = isInside ? rows[(x * side + y) * side + z] : -1;
          }
    }
    return table;
  }

  /** Child (dx, dy, dz) of row p gets row 8p + 4dx + 2dy + dz. */
  subdivided(): Voxels {
    const coords = new Int32Array(this.coords.length * 8);
    for (let row = 0; row < this.count * 8; row++)
      for (let axis = 0; axis < 3; axis++)
        coords[row * 3 + axis] = this.coords[(row >> 3) * 3 + axis] * 2 + ((row >> (2 - axis)) & 1);
    return new Voxels(this.side * 2, coords);
  }

  /** The voxels of the grid half as fine, and the row there of each row here. */
  pooled(): { pooled: Voxels; parents: Int32Array } {
    const cells = this.cells(this.side / 2, (at) => at >> 1);
    const pooled = Voxels.ofCells(this.side / 2, cells);
    return { pooled, parents: cells.map((cell) => pooled.rows[cell]) };
  }
}
