import { range } from "d3-array";
import { type Box, boxAround } from "../geometry/box.ts";
import { type Vec3, vec3 } from "../geometry/transform.ts";
import { CELL, type DistanceField } from "../mapping/distance-field.ts";

/** 0.2 m, and room for a surface that lies off its voxel's centre, and for interpolating the field. */
export const CLEARANCE = 0.26;
/** From nearer than `CLEARANCE` the agent may back away, if it knows that it has this much. */
const BACKING_CLEARANCE = 0.15;
const CHECK_METRES = 0.02;
/** A driving agent's body is tested down to this height, where the floor itself does not yet count against it. */
const LOWEST_BODY_METRES = 0.35;

/** A camera that drives stays at world height `level`, which is `height` above the floor. */
export interface Drive {
  level: number;
  height: number;
}

/** The drive of an agent that starts at a point, or nothing for one that flies. */
export function driveFrom([, level]: Vec3, height?: number): Drive | undefined {
  return height === undefined ? undefined : { level, height };
}

/** Where the agent may be. It flies, or drives with a body that reaches down to the floor. */
export class FreeSpace {
  readonly #drops: number[];

  constructor(
    readonly field: DistanceField,
    readonly drive?: Drive,
  ) {
    const body = Math.max(0, (drive?.height ?? 0) - LOWEST_BODY_METRES);
    this.#drops = [...range(0, body, 2 * CELL), body];
  }

  clearance([x, y, z]: Vec3): number {
    return Math.min(...this.#drops.map((drop) => this.field.at([x, y - drop, z])));
  }

  cellClearance(cell: number): number {
    return this.drive ? this.clearance(this.positionOf(cell)) : this.field.atCell(cell);
  }

  positionOf(cell: number): Vec3 {
    return this.confined(this.field.positionOf(cell));
  }

  confined([x, y, z]: Vec3): Vec3 {
    return [x, this.drive?.level ?? y, z];
  }

  /** The part of the field that a step from a point reads. */
  boxNear(point: Vec3): Box {
    const box = boxAround(point, 1.5 * CELL);
    box.min[1] -= Math.max(...this.#drops);
    return box;
  }

  /** Whether the agent may go from a place with one clearance to the next with another. */
  allows(from: number, to: number): boolean {
    return to >= CLEARANCE || (from >= BACKING_CLEARANCE && to >= from);
  }

  canTravel(from: Vec3, to: Vec3): boolean {
    const checks = Math.ceil(vec3.distance(from, to) / CHECK_METRES);
    let before = this.clearance(from);
    for (let i = 1; i <= checks; i++) {
      const clearance = this.clearance(vec3.lerp(from, to, i / checks));
      if (!this.allows(before, clearance)) return false;
      before = clearance;
    }
    return true;
  }
}
