import { group, range, sum } from "d3-array";
import { boundsOf, boxCentre } from "../geometry/box.ts";
import { type Mesh, transformMesh } from "../geometry/mesh.ts";
import { surfaceArea } from "../geometry/sample-surface.ts";
import { type Mat4, mat4, similarityMatrix, type Vec3, vec3 } from "../geometry/transform.ts";
import { weldedVertices } from "../geometry/vertex-normals.ts";
import { type StreamedFile, textFile } from "../io/chunks.ts";
import type { NamedMesh } from "../io/write-obj.ts";
import { type Body, bodiesOf, FRICTION, type Furnishing } from "../physics/bodies.ts";
import { areNear, type Hull } from "../physics/hull.ts";
import { pointsOf } from "../physics/points.ts";
import type { Scene, SceneObject } from "../pipeline/scene.ts";
import { simplify } from "../surface/simplify.ts";
import type { Pause } from "./export-scene.ts";
import { keyOf, labelOf } from "./formats.ts";

/** A convex part, in its link's frame. */
export type Part = Pick<Hull, "points" | "faces">;

/** An object in a frame of its own: +Z up, square to it, and with its origin under its middle. */
export interface Link extends NamedMesh, Pick<Body, "mass" | "friction" | "fixed" | "volume"> {
  id: number;
  name: string;
  /** Why it is fixed or free. */
  reason: string;
  position: Vec3;
  /** About +Z, in radians. */
  yaw: number;
  parts: Part[];
  centre: Vec3;
  /** About the centre of mass: xx, yy, zz, xy, xz, yz. */
  inertia: number[];
}

/** A scene as simulators take it: +Z up, with the floor at z = 0. */
export interface Simulation {
  name: string;
  links: Link[];
  room: { key: string; mesh?: Mesh; parts: Part[]; friction: number };
}

/** (x, y, z) becomes (x, -z, y). */
const Z_UP = mat4.rotationX(Math.PI / 2);
/** Nothing farther than this bears on how an object stands. */
const NEIGHBOURHOOD_METRES = 0.3;
const MOST_TRIANGLES = 30_000;

/** The whole scene, or one object with the floor. That one is fixed or free as it is among the others. */
export async function simulationOf(scene: Scene, alone?: SceneObject, pause?: Pause): Promise<Simulation> {
  const objects = (alone ? [alone, ...scene.objects.filter(({ id }) => id !== alone.id)] : scene.objects)
    .map((object) => ({
      ...object,
      mesh: transformMesh(object.mesh, similarityMatrix(object.sceneFromObject)),
    }))
    .filter(({ mesh }) => surfaceArea(mesh) > 0);
  if (alone && objects[0]?.id !== alone.id) throw new RangeError(`Object ${alone.id} has no surface.`);
  const { positions, ids } = scene.survey.points;
  const whole: Furnishing = {
    objects: await Promise.all(objects.map(lightened)),
    room: scene.survey.room,
    shell: scene.shell?.indices.length ? scene.shell : undefined,
    roomPoints: pointsOf(positions).filter((_, i) => ids[i] === 0),
  };
  const { bodies, room } = await bodiesOf(alone ? aroundFirst(whole) : whole, pause);
  const links = bodies.slice(0, alone ? 1 : undefined).map((body, i) => linkOf(body, objects[i]));
  return {
    name: alone ? labelOf(alone) : scene.survey.name,
    links,
    room: {
      key: alone ? `${keyOf(alone)}-ground` : "room",
      mesh: alone ? undefined : whole.shell && transformMesh(whole.shell, Z_UP),
      parts: alone ? [] : [...room.walls, ...room.fittings].map((part) => movedPart(part, Z_UP)),
      // MuJoCo takes the greater of two, so a rougher floor would overrule an object's own.
      friction: Math.min(FRICTION, ...links.map(({ friction }) => friction)),
    },
  };
}

export function notesOn({ links }: Simulation): string[] {
  const fixed = group(
    links.filter((link) => link.fixed),
    ({ reason }) => reason,
  );
  return [...fixed].map(
    ([reason, those]) =>
      `Fixed in place (${reason}): ${those.length > 1 ? "objects" : "object"} ${those.map(({ id }) => id).join(", ")}.`,
  );
}

/** What the files say of each object, for scripts that spawn or randomise them. */
export function bodiesFile({ links }: Simulation): StreamedFile {
  const bodies = links.map(({ id, name, label, fixed, reason, mass, friction, position, yaw, parts }) => ({
    id,
    name,
    body: label,
    fixed,
    reason,
    mass,
    friction,
    position,
    yaw,
    parts: parts.length,
  }));
  return textFile("bodies.json", `${JSON.stringify(bodies, null, 2)}\n`);
}

/** A user's own mesh may have far more triangles than its collision parts need. */
async function lightened(object: SceneObject): Promise<SceneObject> {
  if (object.mesh.indices.length <= 3 * MOST_TRIANGLES) return object;
  const welded = weldedVertices(object.mesh.positions);
  const indices = object.mesh.indices.map((vertex) => welded[vertex]);
  return { ...object, mesh: await simplify({ ...object.mesh, indices }, 0.0005, MOST_TRIANGLES) };
}

function aroundFirst({ objects, shell, ...rest }: Furnishing): Furnishing {
  const box = boundsOf(objects[0].mesh.positions);
  const isNear = (points: ArrayLike<number>): boolean => areNear(box, boundsOf(points), NEIGHBOURHOOD_METRES);
  const corners = pointsOf(shell?.positions ?? []);
  const indices = range(0, shell?.indices.length ?? 0, 3)
    .map((first) => [...(shell as Mesh).indices.subarray(first, first + 3)])
    .filter((triangle) => isNear(triangle.flatMap((vertex) => corners[vertex])));
  return {
    ...rest,
    objects: objects.filter(({ mesh }) => isNear(mesh.positions)),
    shell: shell && { ...shell, indices: Uint32Array.from(indices.flat()) },
  };
}

function linkOf(body: Body, { id, name, physics, mesh: placed }: SceneObject): Link {
  const { mass, friction, fixed, volume, turn, spread } = body;
  const turned = mat4.multiply(mat4.rotationZ(-turn), Z_UP);
  const box = boundsOf(transformMesh(placed, turned).positions);
  const origin = boxCentre(box).with(2, box.min[2]);
  const linkFromScene = mat4.multiply(mat4.translation(vec3.negate(origin)), turned);
  const moment = (i: number, k: number): number =>
    mass *
    sum(
      range(9),
      (n) => turned[(n % 3) * 4 + i] * spread[n % 3][Math.floor(n / 3)] * turned[Math.floor(n / 3) * 4 + k],
    );
  const [xx, yy, zz] = range(3).map((i) => moment(i, i));
  return {
    id,
    name,
    key: keyOf({ id }),
    label: labelOf({ id, name }),
    mesh: transformMesh(placed, linkFromScene),
    mass,
    friction,
    fixed,
    volume,
    reason: physics?.fixed === undefined ? body.estimate.reason : "as chosen",
    position: vec3.transformMat4(origin, mat4.rotationZ(turn)),
    yaw: turn,
    parts: body.parts.map((part) => movedPart(part, linkFromScene)),
    centre: vec3.transformMat4(body.centre, linkFromScene),
    inertia: [yy + zz, xx + zz, xx + yy, -moment(0, 1), -moment(0, 2), -moment(1, 2)],
  };
}

function movedPart({ points, faces }: Hull, matrix: Mat4): Part {
  return { points: points.map((point) => vec3.transformMat4(point, matrix)), faces };
}
