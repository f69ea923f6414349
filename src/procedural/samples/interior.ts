import { type Mesh, mergeMeshes } from "../../geometry/mesh.ts";
import { Random } from "../../geometry/random.ts";
import type { Vec3 } from "../../geometry/transform.ts";
import { tinted } from "../finishes.ts";
import { type Color, placed, reclined, SIDES, slots } from "../parts.ts";
import { PAINT } from "./palette.ts";
import { dot, patch } from "./shapes.ts";

/** Keeps coats of paint apart in the depth buffer. */
const COAT = 0.0006;

/** Its colour, and what hangs on it: x runs along it from its middle, and +Z faces the room. */
export interface Wall {
  color: Color;
  hung?: Mesh[];
}

/** A closed room about the origin. The walls are at -Z, -X, +Z and +X. */
export function interior([width, height, depth]: Vec3, boards: Color, walls: Wall[], rug: Mesh): Mesh {
  return mergeMeshes([
    laidFlat(floorboards(width, depth, boards)),
    rug,
    reclined(patch([width, depth], [0, height - depth / 2, 0], PAINT.chalk), [0, height, 0], -Math.PI / 2),
    ...walls.map(({ color, hung = [] }, i) => {
      const [along, across] = i % 2 ? [depth, width] : [width, depth];
      const parts = [
        patch([along, height], [0, 0, 0], color),
        patch([along, 0.11], [0, 0, 0.004], PAINT.chalk),
      ];
      return placed(
        placed(mergeMeshes([...parts, ...hung]), [0, 0, -across / 2]),
        [0, 0, 0],
        (i * Math.PI) / 2,
      );
    }),
  ]);
}

function floorboards(width: number, depth: number, color: Color): Mesh {
  const random = new Random(1);
  const rows = Math.round(depth / 0.17);
  return mergeMeshes(
    slots(rows, depth).flatMap((y) => {
      const joints = [-0.5, random.between(-0.35, -0.05), random.between(0.05, 0.35), 0.5].map(
        (at) => at * width,
      );
      return joints.slice(1).map((end, i) => {
        const at = [(joints[i] + end) / 2, y - depth / rows / 2, 0];
        return patch([end - joints[i], depth / rows], at, tinted(color, random.between(0.94, 1.05)));
      });
    }),
  );
}

function laidFlat(paint: Mesh): Mesh {
  return reclined(paint, [0, 0, 0], Math.PI / 2);
}

/** Borders from the outside in, and a lattice of dots in the middle. */
export function borderedRug([width, depth]: number[], [x, z]: number[], borders: Color[], dots: Color): Mesh {
  const border = 0.08;
  const field = [width, depth].map((side) => side - 2 * border * borders.length);
  const [columns, rows] = field.map((side) => slots(Math.round(side / 0.3), side));
  const paint = [
    ...borders.map((color, i) =>
      patch([width - 2 * border * i, depth - 2 * border * i], [0, border * i - depth / 2, COAT * i], color),
    ),
    ...columns.flatMap((across, i) =>
      rows
        .filter((_, j) => (i + j) % 2 === 0)
        .map((up) => dot(0.05, [across, up, COAT * borders.length], dots)),
    ),
  ];
  return placed(laidFlat(mergeMeshes(paint)), [x, COAT, z]);
}

export function roundRug(radius: number, [x, z]: number[], rings: Color[]): Mesh {
  const paint = rings.map((color, i) => dot(radius - 0.09 * i, [0, 0, COAT * i], color));
  return placed(laidFlat(mergeMeshes(paint)), [x, COAT, z]);
}

/** A framed print of arches under a sun. `at` is the middle of its lower edge. */
export function print([width, height]: number[], [x, y]: number[], [sun, ...arches]: Color[]): Mesh {
  const [base, radius] = [0.11, width / 2 - 0.1];
  const parts = [
    patch([width, height], [0, 0, 0], PAINT.walnut),
    patch([width - 0.05, height - 0.05], [0, 0.025, COAT], PAINT.chalk),
    dot(width * 0.13, [width * 0.14, height * 0.72, 2 * COAT], sun),
    ...arches.map((color, i) => dot(radius * (1 - i / arches.length), [0, base, (3 + i) * COAT], color, 0.5)),
  ];
  return placed(mergeMeshes(parts), [x, y, 0.005]);
}

/** A window between curtains. */
export function curtainedWindow(width: number, x: number, curtains: Color): Mesh {
  const [sill, height, panes] = [0.9, 1.25, Math.round(width / 0.55)];
  const parts = [
    patch([width + 0.08, height + 0.08], [0, sill - 0.04, 0], PAINT.chalk),
    ...slots(panes, width).flatMap((across) =>
      [
        [0.025, 0.78],
        [0.855, 0.37],
      ].map(([up, tall]) => patch([width / panes - 0.05, tall], [across, sill + up, COAT], PAINT.sky)),
    ),
    ...SIDES.flatMap((side) =>
      slots(5, 0.35).map((fold, i) =>
        patch(
          [0.07, 2.2],
          [side * (width / 2 + 0.17) + fold, 0.1, 2 * COAT],
          tinted(curtains, i % 2 ? 0.9 : 1),
        ),
      ),
    ),
    patch([width + 0.84, 0.03], [0, 2.29, 3 * COAT], PAINT.walnut),
  ];
  return placed(mergeMeshes(parts), [x, 0, 0.005]);
}

export function door(x: number, color: Color): Mesh {
  const parts = [
    patch([1, 2.1], [0, 0, 0], PAINT.chalk),
    patch([0.86, 2.03], [0, 0, COAT], color),
    ...[0.16, 1.1].map((y) => patch([0.58, 0.78], [0, y, 2 * COAT], tinted(color, 0.92))),
    dot(0.028, [0.36, 1.02, 2 * COAT], PAINT.brass),
  ];
  return placed(mergeMeshes(parts), [x, 0, 0.005]);
}
