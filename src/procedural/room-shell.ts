import { type Mesh, mergeMeshes } from "../geometry/mesh.ts";
import type { Random } from "../geometry/random.ts";
import type { Vec3 } from "../geometry/transform.ts";
import { tinted } from "./finishes.ts";
import { box, SIDES, slots } from "./parts.ts";

/** A plank floor at y = 0, four walls and a ceiling, about the origin. */
export function roomShell([width, height, depth]: Vec3, random: Random): Mesh {
  const plaster = [236, 231, 222];
  const planks = slots(28, width).flatMap((x) => {
    const joint = random.between(0.2, 0.8) * depth;
    return [joint, joint - depth].map((length) => {
      const z = (Math.sign(length) * (Math.abs(length) - depth)) / 2;
      return box(
        [width / 28, 0.1, Math.abs(length)],
        [x, -0.1, z],
        tinted([190, 156, 118], random.between(0.9, 1.06)),
      );
    });
  });
  return mergeMeshes([
    ...planks,
    box([width, 0.1, depth], [0, height, 0], plaster),
    ...SIDES.map((side) => box([0.1, height, depth], [side * (width / 2 + 0.05), 0, 0], plaster)),
    ...SIDES.map((side) => box([width, height, 0.1], [0, 0, side * (depth / 2 + 0.05)], [196, 208, 204])),
  ]);
}
