import { greatest, mean, min, pairs, range } from "d3-array";
import { boxSize, boxUnion } from "../geometry/box.ts";
import { type Vec3, vec3 } from "../geometry/transform.ts";
import { areNear, type Hull, hullOf, spanAt } from "./hull.ts";

/** Something that may be stood on: an object by its id, or the room. */
export interface Support {
  owner: number | "room";
  parts: Hull[];
}

export interface Footing {
  /** Small parts that fill the gaps under its feet, as wedges do under a table that rocks. */
  shims: Hull[];
  /** Of mass, moved over the feet if it was not. */
  centre: Vec3;
  on: Support["owner"] | "floor";
}

/** Where a part's underside is over a level patch of a support. */
interface Contact {
  /** The patch's middle and corners. */
  point: Vec3;
  patch: Vec3[];
  gap: number;
  on: Footing["on"];
}

/** The sensor misses thin feet, so a thing may stand although it ends this far up: a share of its height, in limits. */
const [REACH_SHARE, MIN_REACH, MAX_REACH] = [0.25, 0.025, 0.12];
/** Feet this uneven are shimmed. The least that lets it stand is taken. */
const UNEVENNESS = [0.003, 0.01, 0.02, 0.04, 0.08, 0.12];
/** It must tilt by this many radians before it falls. */
const [MIN_TILT, MIN_MARGIN] = [0.04, 0.003];
/** What stood in the capture has its weight over its feet, so the centre may move this share of the way to theirs. */
const SHIFTS = [0, 0.25, 0.5, 0.75, 1];
/** But no farther than this share of its width: then it leans on something, or most of its feet were not seen. */
const MAX_SHIFT_SHARE = 0.3;
/** Things creep down a steeper slope. */
const MAX_SLOPE = 0.2;
const [GRID, DIRECTIONS] = [12, 8];
const [SHIM_METRES, TOUCH_METRES] = [0.004, 0.0005];
const around = (count: number): Vec3[] =>
  range(count).map((i) => [
    Math.cos(((i + 0.3) * 2 * Math.PI) / count),
    0,
    Math.sin(((i + 0.3) * 2 * Math.PI) / count),
  ]);

/**
 * How a thing stands on the floor or on `supports`, or why it cannot.
 * @param mayHang Whether it is at a wall or the ceiling, so that a gap under it is taken as real.
 */
export function footingOf(
  parts: Hull[],
  centre: Vec3,
  supports: readonly Support[],
  mayHang: boolean,
): Footing | "nothing under it" | "unbalanced" {
  const [width, height, depth] = boxSize(parts.map(({ box }) => box).reduce(boxUnion));
  const reach = Math.min(Math.max(REACH_SHARE * height, MIN_REACH), MAX_REACH);
  const contacts = parts.flatMap((part) => contactsOf(part, supports, reach));
  const nearest = min(contacts, ({ gap }) => gap) ?? Infinity;
  if (nearest > (mayHang ? MIN_REACH : reach)) return "nothing under it";

  // The outermost feet, in order round the outline.
  const stances = UNEVENNESS.map((unevenness) => {
    const feet = contacts.filter(({ gap }) => gap <= nearest + unevenness);
    const outermost = (way: Vec3): Contact => greatest(feet, ({ point }) => vec3.dot(point, way)) as Contact;
    return [...new Set(around(DIRECTIONS).map(outermost))];
  }).filter((feet) => feet.length > 2);
  for (const shift of SHIFTS) {
    for (const feet of stances) {
      const outline = feet.map(({ point }) => point);
      const middle = range(3).map((k) => mean(outline, (point) => point[k]) as number);
      const moved = vec3.lerp(centre, middle.with(1, centre[1]), shift);
      if (vec3.distance(moved, centre) > MAX_SHIFT_SHARE * Math.max(width, depth)) continue;
      if (depthInside(outline, moved) < Math.max(MIN_TILT * (centre[1] - middle[1]), MIN_MARGIN)) continue;
      const shims = feet
        .filter(({ gap }) => gap > TOUCH_METRES)
        .map(({ patch, gap }) =>
          hullOf([...patch, ...patch.map(([x, y, z]) => [x, y + gap + SHIM_METRES, z])]),
        );
      const { on } = greatest(feet, ({ on }) => feet.filter((foot) => foot.on === on).length) as Contact;
      return { shims, centre: moved, on };
    }
  }
  return "unbalanced";
}

/** Looks down from a part: at its corners, at the supports' corners, and on a grid. */
function contactsOf(part: Hull, supports: readonly Support[], reach: number): Contact[] {
  const { min: low, max: high } = part.box;
  const below = { min: low.with(1, low[1] - reach), max: high };
  const near = supports.flatMap(({ owner, parts }) =>
    parts.filter(({ box }) => areNear(box, below, SHIM_METRES)).map((under) => ({ owner, under })),
  );
  if (near.length === 0 && low[1] > reach) return [];
  /** The highest thing on a vertical that begins below `ceiling`. */
  const groundAt = ([x, , z]: Vec3, ceiling: number): { point: Vec3; on: Footing["on"] } => {
    let [top, on]: [number, Footing["on"]] = [0, "floor"];
    for (const { owner, under } of near) {
      const span = spanAt(under, x, z);
      if (span && span[0] < ceiling && span[1] > top) [top, on] = [span[1], owner];
    }
    return { point: [x, top, z], on };
  };
  const grid = range(near.length > 0 ? GRID * GRID : 0).map((i) =>
    vec3.lerpV(low, high, [((i % GRID) + 0.5) / GRID, 0, (Math.floor(i / GRID) + 0.5) / GRID]),
  );
  const places = [
    ...grid,
    ...inset(part, TOUCH_METRES),
    ...near.flatMap(({ under }) => inset(under, 3 * SHIM_METRES)),
  ];
  return places.flatMap((place): Contact[] => {
    const underside = spanAt(part, place[0], place[2])?.[0];
    if (underside === undefined) return [];
    const { point, on } = groundAt(place, underside + SHIM_METRES);
    const gap = underside - point[1];
    if (gap > reach || gap < -2 * TOUCH_METRES) return [];
    const patch = around(4).map(
      (way) => groundAt(vec3.addScaled(place, way, SHIM_METRES), underside + SHIM_METRES).point,
    );
    const isLevel = patch.every(([, y]) => Math.abs(y - point[1]) < MAX_SLOPE * SHIM_METRES);
    return isLevel ? [{ point, patch, gap, on }] : [];
  });
}

/** A hull's corners, each a little toward its middle. */
function inset({ points }: Hull, metres: number): Vec3[] {
  const middle = range(3).map((k) => mean(points, (point) => point[k]) as number);
  return points.map((point) => vec3.lerp(point, middle, Math.min(metres / vec3.distance(point, middle), 1)));
}

/** Seen from above, from a point to the nearest side of a convex outline; negative outside. */
function depthInside(outline: Vec3[], [x, , z]: Vec3): number {
  const depths = pairs(
    [...outline, outline[0]],
    ([ax, , az], [bx, , bz]) => ((bx - ax) * (z - az) - (bz - az) * (x - ax)) / Math.hypot(bx - ax, bz - az),
  );
  return min(depths) as number;
}
