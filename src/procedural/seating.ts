import { type Mesh, mergeMeshes } from "../geometry/mesh.ts";
import type { Random } from "../geometry/random.ts";
import { finish, tinted } from "./finishes.ts";
import { endSupports, fourLegs, pedestal, plinth } from "./legs.ts";
import { box, cushion, disc, placed, reclined, rod, SIDES, slots } from "./parts.ts";

export function chair(random: Random): Mesh {
  const [width, depth, height] = [
    random.between(0.4, 0.54),
    random.between(0.4, 0.52),
    random.between(0.4, 0.47),
  ];
  const frame = finish(random.pick(["wood", "wood", "metal"] as const), random);
  const padded = random.chance(0.5);
  const cover = padded ? finish("fabric", random) : frame;
  const seat = padded ? random.between(0.05, 0.11) : random.between(0.02, 0.04);
  const leg = random.between(0.02, 0.05);
  const under = [width, height - seat, depth];
  const rise = random.between(0.3, 0.6);
  const z = -depth / 2 + seat / 2;

  const back: Mesh[] = [];
  const style = random.pick(["solid", "solid", "panel", "slats", "rails"]);
  const panel = style === "solid" ? rise : rise * (style === "panel" ? random.between(0.35, 0.7) : 0.16);
  back.push(
    cushion([width, panel + seat / 2, seat], [0, height + rise - panel - seat / 2, z], seat / 2.5, cover),
  );
  if (style !== "solid") {
    const uprights = style === "slats" ? slots(random.integer(2, 5), width * 0.8) : [];
    for (const x of [...SIDES.map((side) => (side * (width - leg)) / 2), ...uprights]) {
      back.push(box([leg, rise, leg * 0.7], [x, height - seat / 2, z], frame));
    }
  }
  if (style === "rails") {
    for (const y of slots(2, rise * 0.7))
      back.push(box([width, 0.05, 0.02], [0, height + rise * 0.42 + y, z], frame));
  }
  const arms = (random.chance(0.35) ? SIDES : []).flatMap((side) => {
    const [x, y, bar] = [(side * width) / 2, height + 0.2, { thickness: leg, color: frame, square: true }];
    if (padded && leg > 0.032)
      return [cushion([seat, 0.2 + seat, depth], [x, height - seat, 0], seat / 2.5, cover)];
    return [
      rod([x, y, z - 0.02], [x, y, depth * 0.4], bar),
      rod([x, height - seat, depth * 0.38], [x, y, depth * 0.38], bar),
    ];
  });
  const base = random.chance(0.8)
    ? fourLegs(under, leg, frame, random)
    : random.chance(0.6)
      ? pedestal(width * 0.6, under[1], frame, random)
      : endSupports(under, frame, random);
  return mergeMeshes([
    cushion([width, seat, depth], [0, under[1], 0], seat / 2.5, cover),
    reclined(mergeMeshes(back), [0, height, z], random.between(0, 0.25)),
    ...arms,
    ...base,
  ]);
}

export function stool(random: Random): Mesh {
  const [width, height] = [random.between(0.3, 0.6), random.between(0.35, 0.75)];
  const [cover, frame] = [finish("fabric", random), finish("wood", random)];
  const seat = Math.min(height - 0.04, random.pick([0.04, 0.08, 0.2, 0.4]));
  const at = [0, height - seat, 0];
  return mergeMeshes([
    random.chance(0.5) ? disc(width / 2, seat, at, cover) : cushion([width, seat, width], at, 0.02, cover),
    ...fourLegs([width * 0.7, at[1], width * 0.7], random.between(0.025, 0.045), frame, random),
  ]);
}

/** With one seat it is an armchair. */
export function sofa(random: Random, seats = random.integer(1, 3)): Mesh {
  const cover = finish("fabric", random);
  const inner = seats * random.between(0.52, 0.72);
  const [depth, seatHeight, height] = [
    random.between(0.72, 1.02),
    random.between(0.38, 0.48),
    random.between(0.68, 1),
  ];
  const arm = random.chance(0.15) ? 0 : random.between(0.08, 0.26);
  const lift = random.pick([0.02, 0.04, random.between(0.06, 0.2)]);
  const [width, back, round] = [inner + 2 * arm, random.between(0.12, 0.26), random.between(0.015, 0.07)];
  const armHeight = random.chance(0.2) ? height : random.between(0.54, 0.68);
  const backZ = (back - depth) / 2;
  const chaise = seats === 3 && random.chance(0.3) ? random.pick([0, 2]) : -1;
  const pillows = random.chance(0.6);
  const parts = [
    cushion([width, seatHeight - 0.12 - lift, depth], [0, lift, 0], round / 2, cover),
    reclined(
      cushion([width, height - lift, back], [0, lift, backZ], round, cover),
      [0, lift, backZ],
      random.pick([0, 0, 0.1]),
    ),
    ...fourLegs([width * 0.95, lift, depth * 0.92], 0.05, finish("wood", random), random),
    ...(arm ? SIDES : []).map((side) =>
      cushion([arm, armHeight - lift, depth], [(side * (inner + arm)) / 2, lift, 0], round, cover),
    ),
  ];
  slots(seats, inner).forEach((x, i) => {
    const [across, light] = [inner / seats, tinted(cover, 1.1)];
    parts.push(cushion([across, 0.14, depth - back], [x, seatHeight - 0.14, back / 2], 0.04, light));
    if (i === chaise)
      parts.push(cushion([across, seatHeight - 0.02, 0.7], [x, 0.02, depth / 2 + 0.3], 0.04, light));
    const at = [x, seatHeight, back - depth / 2 + 0.08];
    if (pillows)
      parts.push(reclined(cushion([across, height - seatHeight + 0.04, 0.16], at, 0.06, light), at, 0.2));
  });
  return mergeMeshes(parts);
}

export function bed(random: Random): Mesh {
  const [width, length] = [random.between(0.9, 2), random.between(1.9, 2.2)];
  const [wood, linen] = [finish("wood", random), [232, 228, 220]];
  const lift = random.pick([0.01, 0.05, random.between(0.08, 0.25)]);
  const [deck, mattress, rim] = [
    lift + random.between(0.1, 0.28),
    random.between(0.14, 0.28),
    random.between(0, 0.2),
  ];
  const [top, board] = [deck + mattress, random.between(0.03, 0.14)];
  const [covered, drape] = [length * random.between(0.4, 0.75), mattress * random.between(0.5, 1.3)];
  const base = random.chance(0.6) ? 0.03 : deck - lift;
  const pillows = width > 1.25 ? 2 : 1;
  const end = (side: number, height: number): Mesh =>
    box([width + rim, height - lift, board], [0, lift, (side * (length + board)) / 2], wood);
  return mergeMeshes([
    // Rails, and slats on top of them.
    placed(mergeMeshes(plinth([width + rim, deck - lift, length], wood)), [0, lift, 0]),
    box([width + rim, base, length], [0, deck - base, 0], wood),
    ...fourLegs([width + rim, lift, length], 0.07, wood, random),
    cushion([width, mattress, length], [0, deck, 0], 0.05, linen),
    cushion(
      [width + 0.06, drape + 0.04, covered],
      [0, top - drape, (length - covered) / 2 + 0.02],
      0.06,
      finish("fabric", random),
    ),
    ...slots(pillows, width).map((x) =>
      cushion([(width / pillows) * 0.8, 0.14, 0.42], [x, top - 0.02, 0.3 - length / 2], 0.07, linen),
    ),
    end(-1, top + random.between(0.1, 0.7)),
    ...(random.chance(0.3) ? [end(1, top + random.between(-0.05, 0.2))] : []),
  ]);
}
