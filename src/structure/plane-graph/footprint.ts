import { minIndex } from "d3-array";
import { distanceToPlane, type Plane } from "../../geometry/plane.ts";
import { type Vec3, vec3 } from "../../geometry/transform.ts";

/**
 * What is known of a cell; a higher state overrules a lower. OPEN was seen through, and COVERED has another surface
 * just in front. OBSERVED and the `DENSITY_LEVELS` above it tell how densely the best look sampled the cell.
 */
export const [UNKNOWN, OPEN, COVERED, OBSERVED] = [0, 1, 2, 3];
export const DENSITY_LEVELS = 8;

/** Cells from (left, top) up to but not including (right, bottom). */
export interface CellRange {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A plane's point set, as a grid in its tangent frame that grows with it. */
export class Footprint {
  range: CellRange = { left: 0, top: 0, right: 0, bottom: 0 };
  /** Row by row over `range`. */
  cells = new Uint8Array();
  /** Counts changes, so that what was measured from the cells can be kept until the next. */
  version = 0;
  /** One cell's steps. Their cross product faces as the plane does. */
  across: Vec3 = [];
  down: Vec3 = [];
  #origin: Vec3;
  #observed = 0;

  constructor(
    plane: Plane,
    origin: Vec3,
    readonly cellSize: number,
  ) {
    this.#origin = [...origin];
    // Rooms mostly follow the world's axes, and then so does the grid, which keeps it small.
    const axis = minIndex(plane.normal, Math.abs);
    this.across = [0, 1, 2].map((i) => Number(i === axis));
    this.settleOn(plane);
  }

  get area(): number {
    return this.#observed * this.cellSize ** 2;
  }

  /** Follows a plane that has moved a little. */
  settleOn(plane: Plane): void {
    const { normal } = plane;
    this.#origin = vec3.addScaled(this.#origin, normal, -distanceToPlane(plane, this.#origin));
    this.down = vec3.setLength(vec3.cross(normal, this.across), this.cellSize);
    this.across = vec3.cross(this.down, normal);
  }

  /** Whole coordinates give a cell's centre. */
  pointAt(x: number, y: number): Vec3 {
    return vec3.addScaled(vec3.addScaled(this.#origin, this.across, x), this.down, y);
  }

  xOf(point: Vec3): number {
    return this.#stepsAlong(this.across, point);
  }

  yOf(point: Vec3): number {
    return this.#stepsAlong(this.down, point);
  }

  stateAt(point: Vec3): number {
    const { left, top, right, bottom } = this.range;
    const [x, y] = [this.xOf(point), this.yOf(point)];
    return x >= left && x < right && y >= top && y < bottom ? this.cells[this.indexOf(x, y)] : UNKNOWN;
  }

  indexOf(x: number, y: number): number {
    return (y - this.range.top) * (this.range.right - this.range.left) + x - this.range.left;
  }

  raise(index: number, state: number): void {
    if (state <= this.cells[index]) return;
    if (state >= OBSERVED && this.cells[index] < OBSERVED) this.#observed++;
    this.cells[index] = state;
    this.version++;
  }

  /** The cells under the points and within `margin` metres of them, whether or not the grid reaches there. */
  rangeAround(points: readonly Vec3[], margin: number): CellRange {
    const steps = Math.ceil(margin / this.cellSize);
    const range = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    for (const point of points) {
      const [x, y] = [this.xOf(point), this.yOf(point)];
      range.left = Math.min(range.left, x - steps);
      range.top = Math.min(range.top, y - steps);
      range.right = Math.max(range.right, x + steps + 1);
      range.bottom = Math.max(range.bottom, y + steps + 1);
    }
    return range;
  }

  /** The part of `range` that the grid has, which may be empty. */
  clip({ left, top, right, bottom }: CellRange): CellRange {
    return {
      left: Math.max(left, this.range.left),
      top: Math.max(top, this.range.top),
      right: Math.min(right, this.range.right),
      bottom: Math.min(bottom, this.range.bottom),
    };
  }

  cornersOf({ left, top, right, bottom }: CellRange): Vec3[] {
    return [left, right].flatMap((x) => [top, bottom].map((y) => this.pointAt(x - 0.5, y - 0.5)));
  }

  /** Marks the cells under the points, and makes room for `margin` metres more around them. */
  stamp(points: readonly Vec3[], margin: number): void {
    this.#extendOver(this.rangeAround(points, margin));
    for (const point of points) this.raise(this.indexOf(this.xOf(point), this.yOf(point)), OBSERVED);
  }

  /** Takes in what is known of another part of the same surface. */
  absorb(other: Footprint): void {
    const range = this.rangeAround(other.cornersOf(other.range), 0);
    this.#extendOver(range);
    for (let y = range.top; y < range.bottom; y++) {
      for (let x = range.left; x < range.right; x++)
        this.raise(this.indexOf(x, y), other.stateAt(this.pointAt(x, y)));
    }
  }

  /** The observed cell nearest to `point`, if one is within `reach` metres. */
  nearestObserved(point: Vec3, reach: number): Vec3 | undefined {
    const { left, top, right, bottom } = this.clip(this.rangeAround([point], reach));
    const [fromX, fromY] = [this.xOf(point), this.yOf(point)];
    let least = (reach / this.cellSize) ** 2;
    let nearest: [number, number] | undefined;
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const squared = (x - fromX) ** 2 + (y - fromY) ** 2;
        if (squared < least && this.cells[this.indexOf(x, y)] >= OBSERVED)
          [least, nearest] = [squared, [x, y]];
      }
    }
    return nearest && this.pointAt(...nearest);
  }

  #stepsAlong(step: Vec3, point: Vec3): number {
    return Math.round((vec3.dot(point, step) - vec3.dot(this.#origin, step)) / this.cellSize ** 2);
  }

  #extendOver(more: CellRange): void {
    const { range, cells } = this;
    const grown = {
      left: Math.min(range.left, more.left),
      top: Math.min(range.top, more.top),
      right: Math.max(range.right, more.right),
      bottom: Math.max(range.bottom, more.bottom),
    };
    const count = (grown.right - grown.left) * (grown.bottom - grown.top);
    if (count === cells.length) return;
    this.range = grown;
    this.cells = new Uint8Array(count);
    const width = range.right - range.left;
    for (let y = range.top; y < range.bottom; y++) {
      const first = (y - range.top) * width;
      this.cells.set(cells.subarray(first, first + width), this.indexOf(range.left, y));
    }
  }
}
