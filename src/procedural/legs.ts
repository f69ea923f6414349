import type { Mesh } from "../geometry/mesh.ts";
import type { Random } from "../geometry/random.ts";
import type { Vec3 } from "../geometry/transform.ts";
import { box, type Color, disc, rod, SIDES } from "./parts.ts";

/** Four legs under a top of the given width and depth, maybe splayed, maybe joined by stretchers. */
export function fourLegs(
  [width, height, depth]: Vec3,
  thickness: number,
  color: Color,
  random: Random,
): Mesh[] {
  const style = {
    thickness,
    color,
    square: random.chance(0.6),
    taper: random.chance(0.5) ? 1 : random.between(0.5, 0.9),
  };
  const inset = thickness / 2 + (random.chance(0.5) ? 0 : random.between(0, 0.12) * Math.min(width, depth));
  const splay = random.chance(0.7) ? 0 : random.between(0.04, 0.14) * height;
  const along = (x: number, z: number, rise: number): Vec3 => [
    x * (width / 2 - inset + splay * (1 - rise)),
    rise * height,
    z * (depth / 2 - inset + splay * (1 - rise)),
  ];
  const legs = SIDES.flatMap((x) => SIDES.map((z) => rod(along(x, z, 0), along(x, z, 1), style)));
  if (height < 0.3 || random.chance(0.7)) return legs;
  const rise = random.between(0.15, 0.5);
  const bar = { thickness: thickness * 0.55, color };
  return [
    ...legs,
    ...SIDES.map((x) => rod(along(x, -1, rise), along(x, 1, rise), bar)),
    ...random.pick([[0], SIDES]).map((z) => rod(along(-1, z, rise), along(1, z, rise), bar)),
  ];
}

/** Four boards on edge, with nothing between them. */
export function plinth([width, height, depth]: Vec3, color: Color, board = 0.025): Mesh[] {
  return SIDES.flatMap((side) => [
    box([board, height, depth], [(side * (width - board)) / 2, 0, 0], color),
    box([width, height, board], [0, 0, (side * (depth - board)) / 2], color),
  ]);
}

/** One column on a disc or on spokes. */
export function pedestal(radius: number, height: number, color: Color, random: Random): Mesh[] {
  const column = disc(random.between(0.02, 0.06), height - 0.02, [0, 0.02, 0], color);
  if (random.chance(0.5)) return [column, disc(radius * random.between(0.5, 0.9), 0.025, [0, 0, 0], color)];
  const spokes = random.integer(3, 5);
  const hub = [0, random.between(0.03, 0.16), 0];
  return [
    column,
    ...Array.from({ length: spokes }, (_, i) => {
      const angle = (i / spokes) * 2 * Math.PI;
      return rod([radius * Math.sin(angle), 0.018, radius * Math.cos(angle)], hub, {
        thickness: 0.035,
        color,
      });
    }),
  ];
}

/** A panel or an open frame at each end. */
export function endSupports([width, height, depth]: Vec3, color: Color, random: Random): Mesh[] {
  const thickness = random.between(0.02, 0.06);
  const x = width / 2 - thickness / 2 - (random.chance(0.6) ? 0 : width * 0.08);
  if (random.chance(0.55))
    return SIDES.map((side) => box([thickness, height, depth], [side * x, 0, 0], color));
  return SIDES.flatMap((side) => [
    box([thickness, thickness, depth], [side * x, 0, 0], color),
    ...SIDES.map((z) =>
      box([thickness, height, thickness], [side * x, 0, (z * (depth - thickness)) / 2], color),
    ),
  ]);
}
