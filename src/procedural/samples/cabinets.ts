import { type Mesh, mergeMeshes } from "../../geometry/mesh.ts";
import { Random } from "../../geometry/random.ts";
import type { Vec3 } from "../../geometry/transform.ts";
import { tinted } from "../finishes.ts";
import { box, type Color, cushion, disc, placed, rod, SIDES, slots } from "../parts.ts";
import { books } from "./ornaments.ts";
import { PAINT } from "./palette.ts";
import { dot, patch, taperedLegs } from "./shapes.ts";

/** A case on legs. `fronts` has the colour of each door or drawer, in rows from the bottom. */
export function chest([width, height, depth]: Vec3, wood: Color, fronts: Color[][]): Mesh {
  const [lift, rim, gap] = [0.16, 0.03, 0.014];
  const [across, up, face] = [width - 2 * rim, height - lift - 2 * rim, depth / 2];
  const rowHeight = up / fronts.length;
  return mergeMeshes([
    taperedLegs([width - 0.12, lift + 0.01, depth - 0.1], 0.055, wood),
    cushion([width, height - lift, depth], [0, lift, 0], 0.014, wood),
    patch([across, up], [0, lift + rim, face + 0.001], tinted(wood, 0.55)),
    ...fronts.flatMap((row, level) =>
      slots(row.length, across).flatMap((x, i) => {
        const [y, wide] = [lift + rim + level * rowHeight, across / row.length];
        const knob = rowHeight > wide ? x + (i % 2 ? -1 : 1) * (wide / 2 - 0.06) : x;
        return [
          patch([wide - gap, rowHeight - gap], [x, y + gap / 2, face + 0.002], row[i]),
          dot(0.02, [knob, y + rowHeight * 0.58, face + 0.003], PAINT.brass),
        ];
      }),
    ),
  ]);
}

export function bookcase([width, height, depth]: Vec3, wood: Color, seed: number): Mesh {
  const random = new Random(seed);
  const [board, levels] = [0.04, Math.round(height / 0.38)];
  const step = (height - board) / levels;
  return mergeMeshes([
    box([width - board, height, board], [0, 0, (board - depth) / 2], tinted(wood, 0.88)),
    ...SIDES.map((side) => box([board, height, depth], [(side * (width - board)) / 2, 0, 0], wood)),
    ...Array.from({ length: levels + 1 }, (_, i) =>
      box([width - 2 * board, board, depth], [0, i * step, 0], wood),
    ),
    ...Array.from({ length: levels }, (_, i) => {
      const length = (width - 2 * board) * random.between(0.55, 0.9);
      const x = SIDES[i % 2] * (width / 2 - board - length / 2);
      return placed(books([length, step - 0.09, depth - 0.08], random), [x, i * step + board, 0]);
    }),
  ]);
}

export function plankTable([width, height, depth]: Vec3, wood: Color): Mesh {
  return mergeMeshes([
    taperedLegs([width - 0.14, height - 0.03, depth - 0.12], 0.07, wood),
    cushion([width, 0.05, depth], [0, height - 0.05, 0], 0.02, wood),
  ]);
}

export function roundTable(radius: number, height: number, wood: Color, top: Color): Mesh {
  const leg = rod([0, 0, radius * 0.82], [0, height - 0.03, radius * 0.55], {
    thickness: 0.06,
    taper: 0.7,
    color: wood,
  });
  return mergeMeshes([
    ...slots(3, 2 * Math.PI).map((turn) => placed(leg, [0, 0, 0], turn)),
    disc(radius, 0.049, [0, height - 0.05, 0], wood),
    disc(radius - 0.025, 0.002, [0, height - 0.002, 0], top),
  ]);
}
