import { type Mesh, mergeMeshes } from "../../geometry/mesh.ts";
import { Random } from "../../geometry/random.ts";
import type { Vec3 } from "../../geometry/transform.ts";
import { tinted } from "../finishes.ts";
import { box, type Color, cushion, disc, placed, reclined, rod, slots, turned } from "../parts.ts";
import { PAINT } from "./palette.ts";
import { dot, globe, patch } from "./shapes.ts";

const BINDINGS = [PAINT.rust, PAINT.linen, PAINT.teal, PAINT.mustard, PAINT.navy, PAINT.chalk, PAINT.sage];

/** A row of them, with their spines toward +Z. */
export function books([length, height, depth]: Vec3, random: Random): Mesh {
  const count = Math.round(length / 0.055);
  return mergeMeshes(
    slots(count, length).map((x) =>
      box([length / count, height * random.between(0.75, 1), depth], [x, 0, 0], random.pick(BINDINGS)),
    ),
  );
}

export function shadedLamp(height: number, stem: Color): Mesh {
  const radius = 0.11 + 0.08 * height;
  const shade = [
    [radius, 0],
    [radius * 0.7, radius * 1.25],
  ];
  return mergeMeshes([
    disc(radius * 0.7, 0.035, [0, 0, 0], stem),
    disc(0.022, height - radius, [0, 0, 0], stem),
    turned(shade, [0, height - radius * 1.25, 0], PAINT.glow),
  ]);
}

export function vase(height: number, color: Color): Mesh {
  const radii = [0.17, 0.27, 0.33, 0.35, 0.33, 0.27, 0.18, 0.13, 0.13, 0.16];
  return turned(
    radii.map((radius, i) => [radius * height, (i / (radii.length - 1)) * height]),
    [0, 0, 0],
    color,
  );
}

function pot(radius: number, color: Color): Mesh[] {
  const profile = [
    [0.72, 0],
    [0.92, 0.6],
    [1, 1.3],
    [1, 1.8],
  ].map((point) => point.map((value) => value * radius));
  return [turned(profile, [0, 0, 0], color), disc(radius * 0.86, 0.002, [0, radius * 1.8, 0], PAINT.walnut)];
}

/** A small tree with a round crown. */
export function pottedTree(height: number, color: Color): Mesh {
  const random = new Random(3);
  const crown = height * 0.2;
  const centre = height - crown * 1.15;
  return mergeMeshes([
    ...pot(height * 0.125, color),
    rod([0, 0.1, 0], [0, centre, 0], { thickness: 0.05, color: PAINT.walnut }),
    ...Array.from({ length: 26 }, (_, i) => {
      const rise = 1 - (i + 0.5) / 13;
      const size = crown * random.between(0.75, 0.95);
      const at = [0, centre + rise * crown * 0.72 - size / 2, Math.sqrt(1 - rise ** 2) * crown * 0.66];
      const leaves = tinted(PAINT.leaf, random.between(0.9, 1.1) + 0.14 * rise);
      return placed(globe([size, size, size], at, leaves), [0, 0, 0], i * 2.4);
    }),
  ]);
}

/** Thick, upright leaves. */
export function succulent(height: number, color: Color): Mesh {
  const random = new Random(5);
  const radius = height * 0.17;
  return mergeMeshes([
    ...pot(radius, color),
    ...Array.from({ length: 9 }, (_, i) => {
      const size = [height * 0.13, height * (0.78 - 0.035 * i), height * 0.06];
      const leaf = globe(size, [0, 0, -radius * 0.3], tinted(PAINT.leaf, random.between(0.85, 1.25)));
      return placed(reclined(leaf, [0, 0, 0], 0.04 + 0.045 * i), [0, radius * 1.3, 0], i * 2.4);
    }),
  ]);
}

export function monitor(): Mesh {
  return mergeMeshes([
    disc(0.11, 0.025, [0, 0, -0.02], PAINT.slate),
    box([0.07, 0.2, 0.035], [0, 0, -0.03], PAINT.slate),
    cushion([0.66, 0.4, 0.04], [0, 0.12, 0], 0.012, PAINT.charcoal),
    patch([0.62, 0.36], [0, 0.14, 0.021], PAINT.navy),
    dot(0.11, [0, 0.25, 0.022], PAINT.mustard, 0.5),
    patch([0.62, 0.11], [0, 0.14, 0.023], PAINT.teal),
  ]);
}
