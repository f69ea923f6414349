import { range, sort, sum } from "d3-array";
import { type Box, boundsOf, boxCentre } from "../geometry/box.ts";
import type { Mesh } from "../geometry/mesh.ts";
import { Random } from "../geometry/random.ts";
import { sampleSurface, surfaceArea } from "../geometry/sample-surface.ts";
import { type Vec3, vec3 } from "../geometry/transform.ts";
import type { Room } from "../structure/room.ts";
import { convexParts } from "./convex-parts.ts";
import { type Footing, footingOf, type Support } from "./footing.ts";
import { areNear, type Hull, heightOver, overlapOf } from "./hull.ts";
import { likelyMass, type Solid, solidOf } from "./mass.ts";
import type { Physics } from "./physics.ts";
import { pointsOf, squareTurn } from "./points.ts";
import { type RoomParts, roomParts } from "./room-parts.ts";
import { aboveFloor, separated } from "./separate.ts";

/** All in the scene frame. No mesh is empty. */
export interface Furnishing {
  objects: { id: number; mesh: Mesh; physics?: Physics }[];
  room: Room;
  shell?: Mesh;
  /** Measured points that belong to no object. */
  roomPoints: Vec3[];
}

/** An object as a simulator takes it, in the scene frame. */
export interface Body extends Required<Physics>, Solid {
  id: number;
  parts: Hull[];
  /** The angle about the vertical to which it is square. */
  turn: number;
  /** What was estimated, whatever the user has chosen. */
  estimate: Required<Physics> & { reason: string };
}

/** Wood on a hard floor. */
export const FRICTION = 0.6;
const SAMPLES = 3000;
const AT_WALL_METRES = 0.05;

/**
 * Rigid bodies that stay where they are when a simulation starts: no two overlap, each free one stands level on what is
 * under it, and what cannot stand is fixed. Only their collision parts are changed for that.
 */
export async function bodiesOf(
  { objects, room, shell, roomPoints }: Furnishing,
  /** Awaited between objects, with the share that is done. It may throw, to stop the work. */
  pause: (done: number) => unknown = () => {},
): Promise<{ bodies: Body[]; room: RoomParts }> {
  const sampled = objects.map((object) => {
    const { positions } = sampleSurface(object.mesh, SAMPLES, new Random(0));
    return { ...object, box: boundsOf(object.mesh.positions), samples: pointsOf(positions) };
  });
  const things: ((typeof sampled)[number] & { turn: number; whole: Hull[]; parts: Hull[] })[] = [];
  for (const object of sort(sampled, ({ box }) => box.min[1])) {
    await pause(things.length / (objects.length + 1));
    const neighbours = sampled.filter((other) => other !== object && areNear(other.box, object.box, 0));
    const turn = squareTurn(object.samples);
    const whole = convexParts(
      facingOut(object.mesh),
      turn,
      neighbours.flatMap(({ samples }) => samples),
    );
    things.push({ ...object, turn, whole, parts: aboveFloor(whole) });
  }
  await pause(things.length / (objects.length + 1));
  const built = roomParts(
    room,
    shell,
    roomPoints,
    sampled.flatMap(({ samples }) => samples),
  );

  things.forEach((thing, i) => {
    [thing.parts] = separated(thing.parts, built.walls, true);
    [thing.parts, built.fittings] = separated(thing.parts, built.fittings);
    for (const other of things.slice(0, i)) [thing.parts, other.parts] = separated(thing.parts, other.parts);
  });
  const judged = things.map((thing, i) => {
    const solid = solidOf(thing.whole);
    if (thing.parts.length === 0) return { solid, fixed: true, reason: "lies inside something else" };
    const structure = [...built.walls, ...built.fittings];
    // Only what begins lower can bear it, so no two things hold each other up.
    const supports: Support[] = [
      { owner: "room", parts: structure },
      ...things.slice(0, i).map(({ id, parts }) => ({ owner: id, parts })),
    ];
    const hanger = hangerOf(thing, room, structure);
    const footing = footingOf(thing.parts, solid.centre, supports, hanger !== undefined);
    if (footing === "unbalanced") return { solid, fixed: true, reason: "would topple" };
    if (footing === "nothing under it")
      return { solid, fixed: true, reason: hanger ? `hangs ${hanger}` : "has nothing under it" };
    thing.parts = [...thing.parts, ...footing.shims];
    for (const later of things.slice(i + 1)) [later.parts] = separated(later.parts, footing.shims, true);
    return { solid: { ...solid, centre: footing.centre }, fixed: false, reason: standsOn(footing) };
  });

  const bodies = things.map(({ id, mesh, physics, parts, turn }, i): Body => {
    const { solid, ...judgement } = judged[i];
    const estimate = { mass: likelyMass(solid.volume, surfaceArea(mesh)), friction: FRICTION, ...judgement };
    return {
      id,
      parts,
      turn,
      ...solid,
      estimate,
      mass: physics?.mass ?? estimate.mass,
      friction: physics?.friction ?? estimate.friction,
      fixed: physics?.fixed ?? estimate.fixed,
    };
  });
  return { bodies: objects.map(({ id }) => bodies.find((body) => body.id === id) as Body), room: built };
}

function standsOn({ on }: Footing): string {
  if (on === "floor") return "stands on the floor";
  return on === "room" ? "stands on a part of the room" : `stands on object ${on}`;
}

/** What it may hang on: a known wall or ceiling, or a part of the room beside it that goes on above and below. */
function hangerOf(
  { box, samples, whole }: { box: Box; samples: Vec3[]; whole: Hull[] },
  { walls }: Room,
  structure: Hull[],
): string | undefined {
  const known = walls.find((wall) => samples.some((point) => heightOver(wall, point) < AT_WALL_METRES));
  if (known) return known.normal[1] < -0.5 ? "from the ceiling" : "on a wall";
  const isBeside = (wall: Hull): boolean =>
    wall.box.min[1] < box.min[1] &&
    wall.box.max[1] > box.max[1] + AT_WALL_METRES &&
    whole.some(
      (part) => areNear(part.box, wall.box, AT_WALL_METRES) && overlapOf(wall, part).depth > -AT_WALL_METRES,
    );
  return structure.some(isBeside) ? "on a wall" : undefined;
}

/** A user's own mesh may be inside out. */
function facingOut(mesh: Mesh): Mesh {
  const centre = boxCentre(boundsOf(mesh.positions));
  const corners = pointsOf(mesh.positions).map((point) => vec3.subtract(point, centre));
  const volume = sum(range(0, mesh.indices.length, 3), (first) => {
    const [a, b, c] = [0, 1, 2].map((k) => corners[mesh.indices[first + k]]);
    return vec3.dot(a, vec3.cross(b, c));
  });
  return volume < 0 ? { ...mesh, indices: mesh.indices.toReversed() } : mesh;
}
