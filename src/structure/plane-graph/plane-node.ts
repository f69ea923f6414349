import { max } from "d3-array";
import type { Plane } from "../../geometry/plane.ts";
import type { Vec3 } from "../../geometry/transform.ts";
import type { Segment } from "./find-segments.ts";
import { Footprint } from "./footprint.ts";
import { Moments } from "./moments.ts";

/** In a room's metres. */
const CELL_SIZE = 0.05;
const MAX_MARGIN = 0.5;
/** The moving averages' rate for a segment that shows the whole plane. A part moves them less. */
const RATE = 0.2;
const HISTORY = 8;

/** One surface, over all the frames that showed it. */
export class PlaneNode implements Plane {
  normal: Vec3;
  offset: number;
  readonly moments = new Moments();
  readonly footprint: Footprint;
  /** Frames, and lattice points in them. */
  observations = 0;
  pointCount = 0;
  /** Its normal after each of its last frames. */
  readonly history: Vec3[] = [];
  /** Moving averages of its segments' figures. */
  residual = 0;
  agreement = 0;
  /** That of its closest look. */
  tolerance = Infinity;
  #largestSegment = 0;

  constructor(
    readonly id: number,
    first: Segment,
    readonly scale: number,
  ) {
    this.normal = first.normal;
    this.offset = first.offset;
    this.footprint = new Footprint(first, first.moments.mean, CELL_SIZE * scale);
  }

  /** Until its first frame has been traced, the footprint holds only the lattice's points. */
  get area(): number {
    return Math.max(this.footprint.area, this.#largestSegment);
  }

  /** The average is of the points' moments, not of normals: a fragment at a wall's end then cannot swing the wall. */
  add(segment: Segment): void {
    this.#blend(segment, 1 - RATE * Math.min(1, segment.area / this.area));
    this.pointCount += segment.points.length;
    this.#largestSegment = Math.max(this.#largestSegment, segment.area);
    // The surface may go on for a lattice step and a half, and the cells beyond its edge tell whether it ends there.
    const step = Math.sqrt(max(segment.points, (point) => point.area) ?? 0);
    this.footprint.stamp(
      segment.points.map((point) => point.position),
      Math.min(2 * step, MAX_MARGIN * this.scale) + 2 * this.footprint.cellSize,
    );
  }

  /** Takes in a node that turned out to be the same surface. */
  absorb(other: PlaneNode): void {
    this.#blend(other, 1);
    this.pointCount += other.pointCount;
    this.observations = Math.max(this.observations, other.observations);
    this.footprint.absorb(other.footprint);
  }

  /** Ends a frame that added segments. */
  countObservation(): void {
    this.observations++;
    if (this.history.push(this.normal) > HISTORY) this.history.shift();
  }

  #blend(other: Segment | PlaneNode, kept: number): void {
    this.moments.blend(other.moments, kept);
    const share = other.moments.weight / this.moments.weight;
    this.residual += share * (other.residual - this.residual);
    this.agreement += share * (other.agreement - this.agreement);
    this.tolerance = Math.min(this.tolerance, other.tolerance);
    Object.assign(this, this.moments.fit(this.normal));
    this.footprint.settleOn(this);
  }
}
