import { range, sort } from "d3-array";
import type { Plane } from "../geometry/plane.ts";
import type { Random } from "../geometry/random.ts";
import { type Vec3, vec3 } from "../geometry/transform.ts";
import type { Air } from "./air.ts";
import { heightOver, reachOf } from "./hull.ts";

/** The axes, face diagonals and body diagonals of a cube: slabs across them stand in for a hull. */
const SLABS = range(14, 27).map((i) => [Math.floor(i / 9) - 1, (Math.floor(i / 3) % 3) - 1, (i % 3) - 1]);
const [MOST_POINTS, MOST_AIR] = [500, 150];
const [EVEN_CUTS, TANGENT_CUTS] = [5, 24];
/** A surface within about 8° of an axis is cut along the axis. */
const SQUARE = 0.99;
/** Among cuts that leave as much air, the most even one needs the fewest after it. */
const UNEVENNESS = 0.2;

/** What a cut costs, by the air that each side still holds. */
export function costOf(behind: number, inFront: number): number {
  return behind + inFront + UNEVENNESS * Math.max(behind, inFront);
}

/**
 * Planes to cut a piece by, the most promising first. They are spread along its `axes`, or lie just over the surface
 * under some of its air, as a seat's top does.
 */
export function chooseCuts(polygons: Vec3[][], air: Air[], axes: Vec3[], random: Random): Plane[] {
  const points = range(Math.min(MOST_POINTS, 4 * polygons.length + 50)).map((i) => {
    const polygon = random.pick(polygons);
    const corner = random.pick(polygon);
    // Corners alone would miss where a long triangle is cut.
    return i % 2 ? corner : vec3.lerp(corner, random.pick(polygon), random.next());
  });
  const sample = air.length > MOST_AIR ? range(MOST_AIR).map(() => random.pick(air)) : air;
  const even = axes.flatMap((normal) => {
    const [low, high] = [-reachOf(points, vec3.negate(normal)), reachOf(points, normal)];
    return range(1, EVEN_CUTS + 1).map((i) => ({
      normal,
      offset: -low - ((high - low) * i) / (EVEN_CUTS + 1),
    }));
  });
  const tangent = range(TANGENT_CUTS).map((i) => {
    const { point, away, clearance } = random.pick(air);
    const axis = axes.find((axis) => Math.abs(vec3.dot(axis, away)) > SQUARE);
    const normal = axis ?? away;
    // Clear of the surface's roughness. Every third goes through the air, across the surface.
    const through = vec3.addScaled(
      point,
      away,
      Math.min(clearance / 3, random.between(0.002, 0.01)) - clearance,
    );
    const across = random.pick(axes);
    return i % 3
      ? { normal, offset: -vec3.dot(normal, through) }
      : { normal: across, offset: -vec3.dot(across, point) };
  });

  const slabs = SLABS.map((slab) =>
    [0, 1, 2].map((k) => slab.reduce((sum, w, i) => sum + w * axes[i][k], 0)),
  );
  const projected = (all: Vec3[]): Float32Array => {
    const values = new Float32Array(all.length * slabs.length);
    let next = 0;
    for (const [x, y, z] of all)
      for (const slab of slabs) values[next++] = slab[0] * x + slab[1] * y + slab[2] * z;
    return values;
  };
  const [pointsAcross, airAcross] = [projected(points), projected(sample.map(({ point }) => point))];
  const [low, high] = [new Float32Array(2 * slabs.length), new Float32Array(2 * slabs.length)];
  const estimate = (plane: Plane): number => {
    const width = slabs.length;
    low.fill(Infinity);
    high.fill(-Infinity);
    for (let i = 0; i < points.length; i++) {
      const first = heightOver(plane, points[i]) > 0 ? width : 0;
      for (let k = 0; k < width; k++) {
        const value = pointsAcross[i * width + k];
        if (value < low[first + k]) low[first + k] = value;
        if (value > high[first + k]) high[first + k] = value;
      }
    }
    if (low[0] === Infinity || low[width] === Infinity) return Infinity;
    const held = [0, 0];
    for (let i = 0; i < sample.length; i++) {
      const side = Number(heightOver(plane, sample[i].point) > 0);
      let k = 0;
      while (
        k < width &&
        airAcross[i * width + k] >= low[side * width + k] &&
        airAcross[i * width + k] <= high[side * width + k]
      )
        k++;
      if (k === width) held[side] += sample[i].clearance;
    }
    return costOf(held[0], held[1]);
  };
  return sort([...even, ...tangent], estimate);
}
