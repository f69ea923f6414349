import { greatest } from "d3-array";
import type { Vec3 } from "../geometry/transform.ts";
import { CELL, type DistanceField } from "../mapping/distance-field.ts";

/** The agent comes no nearer than this to a surface. */
export const MIN_CLEARANCE = 0.2;
/** A line of cells that crosses a surface has a cell this near to it. */
const TOUCHING = 0.75 * CELL;
/** A stricter test of "indoors" must leave this share of the space, or it has found only a nook. */
const ENCLOSED_SHARE = 0.2;

/** The parts of a world that are indoors, and wide enough for the agent. */
export class Interior {
  /** For each cell, a bit for each of -X, +X, -Y, +Y, -Z and +Z in which it has a surface. */
  readonly walled: Uint8Array;
  /** For each cell, its region, counted from 1, or 0. */
  readonly labels: Uint32Array;
  readonly regions: number[][] = [];

  constructor(readonly field: DistanceField) {
    this.walled = new Uint8Array(field.cellCount);
    for (let axis = 0; axis < 3; axis++) this.#sweep(axis);
    this.labels = new Uint32Array(field.cellCount);
    // A room may lack its ceiling or have a hole, and a stage set has only a floor and two walls.
    const loosest = this.#label(3);
    for (const walls of [5, 4, 3]) if (this.#label(walls) >= ENCLOSED_SHARE * loosest) break;
  }

  get largest(): number[] | undefined {
    return greatest(this.regions, ({ length }) => length);
  }

  /** That of the point's cell, or of one beside it. */
  regionAt(point: Vec3): number[] | undefined {
    const cell = this.field.cellAt(point);
    const near = cell < 0 ? [] : [cell, ...this.strides.flatMap((stride) => [cell - stride, cell + stride])];
    return this.regions[(near.map((at) => this.labels[at]).find(Boolean) ?? 0) - 1];
  }

  get strides(): number[] {
    const [nx, ny] = this.field.size;
    return [1, nx, nx * ny];
  }

  /** Calls `visit` with the first cell of every line along an axis. */
  forEachLine(axis: number, visit: (first: number, stride: number, length: number) => void): void {
    const [{ size }, { strides }] = [this.field, this];
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    for (let j = 0; j < size[v]; j++)
      for (let i = 0; i < size[u]; i++) visit(i * strides[u] + j * strides[v], strides[axis], size[axis]);
  }

  #sweep(axis: number): void {
    this.forEachLine(axis, (first, stride, length) => {
      for (const side of [0, 1]) {
        let passed = 0;
        for (let k = 0; k < length; k++) {
          const cell = first + stride * (side ? length - 1 - k : k);
          this.walled[cell] |= passed << (2 * axis + side);
          // The field's own border reads as near.
          if (k > 0 && k < length - 1 && this.field.atCell(cell) < TOUCHING) passed = 1;
        }
      }
    });
  }

  /** Finds the regions of cells with surfaces on so many sides, and returns the size of the largest. */
  #label(minWalls: number): number {
    this.labels.fill(0);
    this.regions.length = 0;
    const strides = this.strides.flatMap((stride) => [stride, -stride]);
    const enclosed = Array.from(
      { length: 64 },
      (_, bits) => bits.toString(2).replaceAll("0", "").length >= minWalls,
    );
    const isNew = (cell: number): boolean =>
      this.labels[cell] === 0 && enclosed[this.walled[cell]] && this.field.atCell(cell) >= MIN_CLEARANCE;
    for (let seed = 0; seed < this.labels.length; seed++) {
      if (!isNew(seed)) continue;
      const region = [seed];
      this.labels[seed] = this.regions.push(region);
      for (const cell of region)
        for (const stride of strides) {
          if (!isNew(cell + stride)) continue;
          this.labels[cell + stride] = this.regions.length;
          region.push(cell + stride);
        }
    }
    return this.largest?.length ?? 0;
  }
}
