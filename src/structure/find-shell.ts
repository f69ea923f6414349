import { group, quantile } from "d3-array";
import { distanceToPlane, type Plane } from "../geometry/plane.ts";
import { type Vec3, vec3 } from "../geometry/transform.ts";
import type { FoundPlane } from "./find-planes.ts";
import type { Surfel, SurfelCloud } from "./sample-surfels.ts";

/** A piece of the building. It reaches from `from` to `to` in the level direction `along`. */
export interface Wall extends Plane {
  along: Vec3;
  from: number;
  to: number;
  /** Whether the whole room is in front of it, unlike a partition or the side of a pillar. */
  bounding: boolean;
  /** Whether every camera was in front of it. */
  facesAllEyes: boolean;
}

export interface Shell {
  floor?: Plane;
  /** With the ceiling. */
  walls: Wall[];
}

const LEVEL = Math.cos((10 * Math.PI) / 180);
const UPRIGHT = Math.sin((8 * Math.PI) / 180);
/** Square metres, in a room. */
const MIN_FLOOR_AREA = 0.25;
const MIN_WALL_AREA = 0.5;
/** No furniture is taller or deeper than this, in metres. */
const FURNITURE_HEIGHT = 2.4;
const FURNITURE_DEPTH = 1;
const MIN_CEILING_HEIGHT = 2;
/** Reflections and stray depth put this share of a room behind its true planes. */
const STRAY_SHARE = 0.03;

/** Whether things could stand on it. */
export function isLevel(plane: Plane, up: Vec3): boolean {
  return vec3.dot(plane.normal, up) > LEVEL;
}

/** Tells the building's planes from the furniture's. */
export function findShell(cloud: SurfelCloud, planes: readonly FoundPlane[], up: Vec3): Shell {
  const { surfels, spacing, scale, reach } = cloud;
  const isAtLeast =
    (area: number) =>
    (plane: FoundPlane): boolean =>
      plane.members.length * spacing ** 2 >= area * scale ** 2;
  const eyes = [...new Set(surfels.map((surfel) => surfel.eye))];
  const facesAllEyes = (plane: Plane): boolean => eyes.every((eye) => distanceToPlane(plane, eye) > 0);
  const objects = [...group(surfels, (surfel) => surfel.id)].flatMap(([id, members]) =>
    id ? [members] : [],
  );
  const clearsObjects = (plane: Plane): boolean =>
    objects.every((members) => shareBehind(plane, members) < 0.1);

  const floor = planes
    .filter(isAtLeast(MIN_FLOOR_AREA))
    .find(
      (plane) =>
        isLevel(plane, up) &&
        facesAllEyes(plane) &&
        shareBehind(plane, surfels) < 2 * STRAY_SHARE &&
        clearsObjects(plane),
    );
  const ground = floor ?? {
    normal: up,
    offset: -(quantile(surfels, 0.01, (s) => vec3.dot(s.position, up)) ?? 0),
  };
  const standing = surfels.filter((surfel) => !floor || isBeyond(floor, surfel, 1));

  const walls: Wall[] = [];
  for (const plane of planes.filter(isAtLeast(MIN_WALL_AREA))) {
    // Further off, a plane is too roughly measured to trust, and no object is looked for.
    if (!plane.members.some(({ eye, position }) => vec3.distance(eye, position) < reach)) continue;
    if (walls.some((wall) => isEchoOf(wall, plane))) continue;
    const slope = vec3.dot(plane.normal, up);
    if (Math.abs(slope) < UPRIGHT) {
      const wall = judgeUpright(plane, standing, ground, scale);
      if (!wall) continue;
      const faces = facesAllEyes(wall);
      walls.push({ ...wall, facesAllEyes: faces, bounding: wall.bounding && faces && clearsObjects(wall) });
    } else if (slope < 0 && facesAllEyes(plane)) {
      // A ceiling, which may slope. One that is dropped here and there only hides what is near it.
      const height = quantile(plane.members, 0.9, (surfel) => distanceToPlane(ground, surfel.position)) ?? 0;
      if (height < MIN_CEILING_HEIGHT) continue;
      const bounding = shareBehind(plane, surfels) < STRAY_SHARE && clearsObjects(plane);
      if (bounding || -slope > LEVEL) {
        walls.push({
          normal: plane.normal,
          offset: plane.offset,
          along: [0, 0, 0],
          from: -1,
          to: 1,
          bounding,
          facesAllEyes: true,
        });
      }
    }
  }
  return { floor: floor && { normal: floor.normal, offset: floor.offset }, walls };
}

/**
 * Furniture gives itself away: cameras see over it, or see its other faces and the wall just behind its
 * plane. Through a wall's doors and windows they see only what is further off.
 */
function judgeUpright(
  patch: FoundPlane,
  standing: Surfel[],
  ground: Plane,
  scale: number,
): Omit<Wall, "facesAllEyes"> | undefined {
  const { normal, offset, members } = patch;
  const along = vec3.normalize(vec3.cross(ground.normal, normal));
  const [from, to] = [0.01, 0.99].map((p) => quantile(members, p, (s) => vec3.dot(s.position, along)) ?? 0);
  const top = quantile(members, 0.99, (surfel) => distanceToPlane(ground, surfel.position)) ?? 0;
  const isBeside = (point: Vec3, margin: number): boolean =>
    vec3.dot(point, along) > from - margin && vec3.dot(point, along) < to + margin;
  const behind = standing.filter((surfel) => isBeyond(patch, surfel, -1));
  const seenPast = behind.filter((surfel) => distanceToPlane(patch, surfel.eye) > 0);
  const justBehind = behind.filter(
    (surfel) =>
      distanceToPlane(patch, surfel.position) > -FURNITURE_DEPTH * scale &&
      isBeside(surfel.position, 0.4 * scale),
  );
  const seenOver = seenPast.filter(({ eye, position }) => {
    const [before, after] = [eye, position].map((point) => distanceToPlane(patch, point));
    const crossing = vec3.lerp(eye, position, before / (before - after));
    return isBeside(crossing, 0) && distanceToPlane(ground, crossing) > top;
  });
  const isBackdrop = justBehind.length < 0.2 * members.length && seenOver.length < 0.05 * members.length;
  if (!isBackdrop && top < FURNITURE_HEIGHT) return undefined;
  return { normal, offset, along, from, to, bounding: isBackdrop && behind.length < 0.15 * standing.length };
}

/** The noisiest points of a wall are left over when it is fitted, and make planes of their own. */
function isEchoOf(wall: Wall, { normal, members }: FoundPlane): boolean {
  const near = members.filter((surfel) => !isBeyond(wall, surfel, 1) && !isBeyond(wall, surfel, -1));
  return vec3.dot(wall.normal, normal) > 0.9 && near.length > members.length / 2;
}

/** Whether a surfel is clearly in front of a plane (side 1) or behind it (side -1). */
function isBeyond(plane: Plane, { position, tolerance }: Surfel, side: number): boolean {
  return side * distanceToPlane(plane, position) > 2.5 * tolerance;
}

function shareBehind(plane: Plane, surfels: readonly Surfel[]): number {
  return surfels.filter((surfel) => isBeyond(plane, surfel, -1)).length / surfels.length;
}
