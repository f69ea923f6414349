import {
  BoxGeometry,
  type BufferGeometry,
  CylinderGeometry,
  LatheGeometry,
  SphereGeometry,
  Vector2,
} from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { type Mesh, transformMesh } from "../geometry/mesh.ts";
import { mat4, quat, type Vec3, vec3 } from "../geometry/transform.ts";

// The solids that furniture is made of. `at` is the middle of a solid's underside.

/** sRGB, 0 to 255. */
export type Color = readonly number[];

export function box([width, height, depth]: Vec3, [x, y, z]: Vec3, color: Color): Mesh {
  return painted(new BoxGeometry(width, height, depth).translate(x, y + height / 2, z), color);
}

export function cushion([width, height, depth]: Vec3, [x, y, z]: Vec3, radius: number, color: Color): Mesh {
  return painted(
    new RoundedBoxGeometry(width, height, depth, 2, radius).translate(x, y + height / 2, z),
    color,
  );
}

export function ellipsoid([width, height, depth]: Vec3, [x, y, z]: Vec3, color: Color): Mesh {
  return painted(
    new SphereGeometry(0.5, 16, 10).scale(width, height, depth).translate(x, y + height / 2, z),
    color,
  );
}

/** A solid of revolution through (radius, height) pairs, from the bottom up. */
export function turned(profile: readonly number[][], [x, y, z]: Vec3, color: Color): Mesh {
  const outline = [[0, profile[0][1]], ...profile, [0, profile[profile.length - 1][1]]];
  const points = outline.map(([radius, height]) => new Vector2(radius, height));
  return painted(new LatheGeometry(points, 28).translate(x, y, z), color);
}

export function disc(radius: number, height: number, at: Vec3, color: Color): Mesh {
  return turned(
    [
      [radius, 0],
      [radius, height],
    ],
    at,
    color,
  );
}

export interface RodStyle {
  thickness: number;
  /** The thickness at the start, as a share of that at the end. */
  taper?: number;
  square?: boolean;
  color: Color;
}

export function rod(from: Vec3, to: Vec3, { thickness, taper = 1, square, color }: RodStyle): Mesh {
  const radius = thickness * (square ? Math.SQRT1_2 : 0.5);
  const shaft = new CylinderGeometry(radius, radius * taper, vec3.distance(from, to), square ? 4 : 10);
  const lean = quat.rotationTo([0, 1, 0], vec3.normalize(vec3.subtract(to, from)));
  const pose = mat4.setTranslation(mat4.fromQuat(lean), vec3.midpoint(from, to));
  return transformMesh(painted(shaft.rotateY(Math.PI / 4), color), pose);
}

/** Turns a mesh about the vertical, then moves it. */
export function placed(mesh: Mesh, at: Vec3, turn = 0): Mesh {
  return transformMesh(mesh, mat4.rotateY(mat4.translation(at), turn));
}

/** Tips a mesh backward about the x axis through `pivot`. */
export function reclined(mesh: Mesh, pivot: Vec3, angle: number): Mesh {
  return transformMesh(
    mesh,
    mat4.translate(mat4.rotateX(mat4.translation(pivot), -angle), vec3.negate(pivot)),
  );
}

/** The centres of `count` equal slots across `width`. */
export function slots(count: number, width: number): number[] {
  return Array.from({ length: count }, (_, i) => ((i + 0.5) / count - 0.5) * width);
}

export const SIDES = [-1, 1];

export function painted(geometry: BufferGeometry, color: Color): Mesh {
  const positions = Float32Array.from(geometry.attributes.position.array);
  return {
    positions,
    colors: Uint8Array.from(positions, (_, i) => color[i % 3]),
    indices: Uint32Array.from(geometry.index?.array ?? Array(positions.length / 3).keys()),
  };
}
