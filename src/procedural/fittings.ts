import { type Mesh, mergeMeshes } from "../geometry/mesh.ts";
import type { Random } from "../geometry/random.ts";
import { finish, tinted } from "./finishes.ts";
import { plinth } from "./legs.ts";
import { box, cushion, disc, ellipsoid, placed, rod, slots } from "./parts.ts";

/** Arms around a stem. Hangs from its top. */
export function chandelier(random: Random): Mesh {
  const [radius, drop, arms] = [random.between(0.2, 0.5), random.between(0.45, 1.1), random.integer(3, 8)];
  const bar = { thickness: random.between(0.015, 0.035), color: finish("metal", random) };
  const [rise, bulb] = [random.pick([0, 0, 0.12]) + 0.02, random.between(0.06, 0.18)];
  const light = random.chance(0.5)
    ? ellipsoid([bulb, bulb, bulb], [radius, rise, 0], [244, 234, 208])
    : disc(bulb * random.between(0.2, 0.5), bulb * 1.2, [radius, rise, 0], [244, 234, 208]);
  const arm = mergeMeshes([rod([0, 0.02, 0], [radius, rise, 0], bar), light]);
  return mergeMeshes([
    ...slots(arms, 2 * Math.PI).map((angle) => placed(arm, [0, 0, 0], angle)),
    disc(random.between(0.03, 0.08), 0.08, [0, 0, 0], bar.color),
    rod([0, 0, 0], [0, drop, 0], bar),
    disc(0.06, 0.04, [0, drop, 0], bar.color),
  ]);
}

/** A picture, a mirror or a flat screen. */
export function panel(random: Random): Mesh {
  const width = random.between(0.3, 1.6);
  const [height, depth] = [width * random.between(0.5, 1.2), random.between(0.012, 0.07)];
  const color = finish("wood", random);
  return mergeMeshes([
    box([width, height, depth], [0, 0, 0], color),
    box([width - 0.05, height - 0.05, depth], [0, 0.025, 0.002], finish("glaze", random)),
  ]);
}

/** A refrigerator, a washing machine or a cooker. */
export function appliance(random: Random): Mesh {
  const [width, depth] = [random.between(0.45, 1), random.between(0.5, 0.75)];
  const height = random.chance(0.5) ? random.between(0.8, 0.92) : random.between(1.3, 2);
  const [color, round] = [finish("glaze", random), random.pick([0.004, 0.015, 0.04])];
  const split = height * random.between(0.3, 0.85);
  const door = (bottom: number, top: number): Mesh[] => [
    cushion([width, top - bottom - 0.01, 0.05], [0, bottom, depth / 2], round / 2, color),
    box(
      [0.02, (top - bottom) * 0.4, 0.04],
      [width * 0.4, (top + bottom) / 2, depth / 2 + 0.04],
      [90, 90, 94],
    ),
  ];
  return mergeMeshes([
    cushion([width, height, depth], [0, 0, 0], round, color),
    ...door(0.05, split),
    ...door(split, height),
  ]);
}

/** A crate or a basket, open at the top. */
export function crate(random: Random): Mesh {
  const [width, height, depth] = [
    random.between(0.2, 0.7),
    random.between(0.08, 0.6),
    random.between(0.2, 0.5),
  ];
  const [color, wall] = [finish("wood", random), random.between(0.005, 0.02)];
  return mergeMeshes([
    box([width, wall, depth], [0, 0, 0], tinted(color, 0.9)),
    ...plinth([width, height, depth], color, wall),
  ]);
}
