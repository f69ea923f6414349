import { type Camera, lensWithFieldOfView, lookAt } from "../geometry/camera.ts";
import { distanceToPlane, type Plane } from "../geometry/plane.ts";
import type { Random } from "../geometry/random.ts";
import { type Vec3, vec3 } from "../geometry/transform.ts";

/** An object with its base at the origin, and the room around it. */
export interface Setting {
  size: Vec3;
  /** The floor's height. */
  floor: number;
  planes: Plane[];
  byWall: boolean;
  isFar: boolean;
}

const IMAGE_WIDTH = { near: 192, far: 80 };

/** The few frames of a walk that show an object. */
export function trainingPath({ size, floor, planes, byWall, isFar }: Setting, random: Random): Camera[] {
  const width = IMAGE_WIDTH[isFar ? "far" : "near"];
  const lens = lensWithFieldOfView(width, width * 0.75, random.between(50, 70));
  const diagonal = vec3.length(size);
  const span = byWall
    ? random.between(0.2, 2.6)
    : random.pick([random.between(0.2, 3), random.between(2, 6.3), 6.3]);
  const heading = byWall ? random.between(-0.5, 0.5) * (2.9 - span) : random.between(0, 2 * Math.PI);
  const range = diagonal * random.between(0.9, 1.9);
  // A capture is aimed at the room, so an object may be cut off the same way in every frame.
  const isHigh = size[1] - floor > 1.7;
  const isCutOff = random.chance(isHigh ? 0.5 : 0.2);
  const sideways = [Math.cos(heading) * 1.3, 0, -Math.sin(heading) * 1.3];
  const away =
    isHigh && random.chance(0.7) ? [0, -1, 0] : random.pick([[0, 1, 0], sideways, vec3.negate(sideways)]);
  const bias = vec3.scale(away, isCutOff ? range * random.between(0.3, 0.65) : 0);
  const count = random.integer(3, 10);
  return Array.from({ length: count }, (_, i): Camera => {
    const angle = heading + ((i + random.next()) / count - 0.5) * span;
    const distance = range * random.between(0.8, 1.25);
    // A small thing is seen from near, which gives it as many pixels as a real sensor does from afar.
    const rise = (floor + random.between(0.9, 1.8) - size[1] / 2) * Math.min(1, distance / 1.8);
    const eye = planes.reduce(
      (at, plane) => vec3.addScaled(at, plane.normal, Math.max(0, 0.15 - distanceToPlane(plane, at))),
      [distance * Math.sin(angle), size[1] / 2 + rise, distance * Math.cos(angle)],
    );
    const aim = [0, size[1] / 2, 0].map(
      (middle, axis) => middle + bias[axis] + random.normal() * distance * (isCutOff ? 0.05 : 0.1),
    );
    return { ...lens, worldFromCamera: lookAt(eye, aim) };
  });
}
