import { CircleGeometry, PlaneGeometry, SphereGeometry } from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { type Mesh, mergeMeshes } from "../../geometry/mesh.ts";
import type { Vec3 } from "../../geometry/transform.ts";
import { type Color, painted, rod, SIDES } from "../parts.ts";

// Finer solids than those of parts.ts, whose facets would show in a photograph.

export function upholstered(
  [width, height, depth]: Vec3,
  [x, y, z]: Vec3,
  radius: number,
  color: Color,
): Mesh {
  return painted(
    new RoundedBoxGeometry(width, height, depth, 4, radius).translate(x, y + height / 2, z),
    color,
  );
}

export function globe([width, height, depth]: Vec3, [x, y, z]: Vec3, color: Color): Mesh {
  return painted(
    new SphereGeometry(0.5, 24, 16).scale(width, height, depth).translate(x, y + height / 2, z),
    color,
  );
}

/** It stands on its edge, and is plump along z. */
export function pillow([width, height, depth]: Vec3, [x, y, z]: Vec3, color: Color): Mesh {
  const squared = (value: number): number => (Math.sign(value) * Math.abs(value) ** 0.45) / 2;
  const geometry = new SphereGeometry(1, 28, 14).rotateX(Math.PI / 2);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++)
    position.setXYZ(i, squared(position.getX(i)), squared(position.getY(i)), position.getZ(i) / 2);
  return painted(geometry.scale(width, height, depth).translate(x, y + height / 2, z), color);
}

/** Paint that faces +Z. `at` is the middle of its lower edge. */
export function patch([width, height]: readonly number[], [x, y, z]: Vec3, color: Color): Mesh {
  return painted(new PlaneGeometry(width, height).translate(x, y + height / 2, z), color);
}

/** Paint that faces +Z, about its centre. Half a turn gives the upper half. */
export function dot(radius: number, [x, y, z]: Vec3, color: Color, turns = 1): Mesh {
  return painted(new CircleGeometry(radius, 56, 0, turns * 2 * Math.PI).translate(x, y, z), color);
}

/** Four round legs that lean out and thin toward the floor. */
export function taperedLegs([width, height, depth]: Vec3, thickness: number, color: Color): Mesh {
  const splay = 0.1 * height;
  return mergeMeshes(
    SIDES.flatMap((x) =>
      SIDES.map((z) =>
        rod(
          [(x * width) / 2, 0, (z * depth) / 2],
          [x * (width / 2 - splay), height, z * (depth / 2 - splay)],
          {
            thickness,
            taper: 0.7,
            color,
          },
        ),
      ),
    ),
  );
}
