import { least, range } from "d3-array";
import type { Vec3 } from "../geometry/transform.ts";

const DIRECTIONS = range(24).map((i) => [Math.cos((i * Math.PI) / 12), Math.sin((i * Math.PI) / 12)]);
const SAMPLES = 600;

/** The convex outline of some voxels from above, as their reach in 24 directions. */
export class Outline {
  readonly reaches: number[];

  /** The share `trim` of the voxels is ignored on each side. */
  constructor(voxels: readonly { centre: Vec3 }[], trim = 0) {
    const sample = range(0, voxels.length, Math.ceil(voxels.length / SAMPLES)).map((i) => voxels[i].centre);
    const last = sample.length - 1 - Math.floor(trim * sample.length);
    this.reaches = DIRECTIONS.map(([dx, dz]) => {
      const places = sample.map(([x, , z]) => x * dx + z * dz);
      return trim ? Float32Array.from(places).sort()[last] : Math.max(...places);
    });
  }

  /** Negative inside. */
  distanceTo({ centre: [x, , z] }: { centre: Vec3 }): number {
    let most = -Infinity;
    for (let i = 0; i < DIRECTIONS.length; i++)
      most = Math.max(most, x * DIRECTIONS[i][0] + z * DIRECTIONS[i][1] - this.reaches[i]);
    return most;
  }

  /** Negative where they overlap. */
  gapTo(other: Outline): number {
    const half = DIRECTIONS.length / 2;
    return Math.max(
      ...this.reaches.map((reach, i) => -reach - other.reaches[(i + half) % DIRECTIONS.length]),
    );
  }

  /** A test for lying within `margin` of the smallest rectangle round it. */
  inRectangle(margin: number): (voxel: { centre: Vec3 }) => boolean {
    const [widths, quarter] = [this.#widths(), DIRECTIONS.length / 4];
    const first = least(range(quarter), (i) => widths[i] * widths[i + quarter]) ?? 0;
    const sides = range(first, DIRECTIONS.length, quarter);
    return ({ centre: [x, , z] }) =>
      sides.every((i) => x * DIRECTIONS[i][0] + z * DIRECTIONS[i][1] < this.reaches[i] + margin);
  }

  /** In voxels, as is `greatestWidth`. */
  get leastWidth(): number {
    return Math.min(...this.#widths());
  }

  get greatestWidth(): number {
    return Math.max(...this.#widths());
  }

  #widths(): number[] {
    const half = DIRECTIONS.length / 2;
    return range(half).map((i) => this.reaches[i] + this.reaches[i + half] + 1);
  }
}
