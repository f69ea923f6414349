import { type Mesh, mergeMeshes } from "../geometry/mesh.ts";
import type { Random } from "../geometry/random.ts";
import { finish } from "./finishes.ts";
import { box, cushion, disc, ellipsoid, rod, turned } from "./parts.ts";

/** A wall of revolution, open at the top: up the outside and down the inside. */
function hollow(profile: number[][], wall: number): number[][] {
  const inside = profile.map(([radius, y]) => [
    Math.max(radius - wall, 0.001),
    Math.max(y, profile[0][1] + wall),
  ]);
  return [...profile, ...inside.reverse()];
}

export function lamp(
  random: Random,
  height = random.chance(0.5) ? random.between(0.35, 0.7) : random.between(1.3, 1.8),
): Mesh {
  const metal = finish("metal", random);
  const radius = random.between(0.1, 0.16) + height * 0.04;
  const shade = radius * random.between(1, 1.6);
  return mergeMeshes([
    disc(radius * 0.75, 0.025, [0, 0, 0], metal),
    rod([0, 0, 0], [0, height - shade, 0], { thickness: random.between(0.02, 0.045), color: metal }),
    turned(
      hollow(
        [
          [radius, 0],
          [radius * random.between(0.5, 1), shade],
        ],
        0.008,
      ),
      [0, height - shade, 0],
      [244, 234, 208],
    ),
  ]);
}

/** Hangs from its top. */
export function pendant(random: Random): Mesh {
  const [radius, shade, drop] = [
    random.between(0.1, 0.35),
    random.between(0.1, 0.35),
    random.between(0.4, 1.1),
  ];
  const [color, neck] = [finish("glaze", random), random.between(0.15, 1)];
  const dome = [
    [radius - 0.008, 0],
    [radius, 0],
    [radius * (0.7 + 0.3 * neck), shade * 0.6],
    [radius * neck, shade],
  ];
  return mergeMeshes([
    random.chance(0.3)
      ? ellipsoid([radius * 2, shade, radius * 2], [0, 0, 0], color)
      : turned([[radius * neck - 0.008, shade - 0.008], ...dome], [0, 0, 0], color),
    rod([0, shade, 0], [0, drop, 0], { thickness: random.between(0.008, 0.025), color }),
    disc(0.06, 0.03, [0, drop, 0], color),
  ]);
}

/** A vase, a bowl or a bin. */
export function vessel(random: Random, height = random.between(0.1, 0.6)): Mesh {
  const radius = height * random.between(0.2, height < 0.2 ? 1.1 : 0.45);
  const [phase, swell, waves] = [random.between(-1, 1), random.pick([0, 0.2, 0.4]), random.between(2, 5)];
  const flare = random.pick([0, 0.2, 0.4]);
  const profile = Array.from({ length: 9 }, (_, i) => [
    radius * (1 + swell * Math.sin(phase + (waves * i) / 8)) * (1 - flare * (1 - i / 8)),
    (height * i) / 8,
  ]);
  return turned(random.chance(0.6) ? hollow(profile, 0.008) : profile, [0, 0, 0], finish("glaze", random));
}

export function plant(random: Random, height = random.between(0.35, 1.4)): Mesh {
  const [pot, radius] = [height * random.between(0.22, 0.38), height * random.between(0.12, 0.18)];
  const foliage = Array.from({ length: random.integer(4, 9) }, () => {
    const clump = height * random.between(0.2, 0.32);
    const at = [
      random.normal() * radius * 0.55,
      random.between(pot * 1.3, height - clump),
      random.normal() * radius * 0.55,
    ];
    const color = finish("leaf", random);
    return [
      ellipsoid([clump, clump, clump], at, color),
      rod([0, pot, 0], [at[0], at[1] + clump / 2, at[2]], { thickness: 0.02, color }),
    ];
  });
  return mergeMeshes([
    turned(
      [
        [radius * 0.75, 0],
        [radius, pot],
      ],
      [0, 0, 0],
      finish("glaze", random),
    ),
    ...foliage.flat(),
  ]);
}

export function screen(random: Random): Mesh {
  const [width, lift, dark] = [random.between(0.45, 1.5), random.between(0.04, 0.15), [36, 36, 40]];
  return mergeMeshes([
    box([width, width * 0.58, random.between(0.02, 0.08)], [0, lift, 0], dark),
    box([width * 0.1, lift + 0.1, 0.03], [0, 0, -0.025], dark),
    box([width * random.between(0.25, 0.5), 0.015, random.between(0.15, 0.26)], [0, 0, 0], dark),
  ]);
}

/** A carton, a book or a cushion. */
export function parcel(random: Random): Mesh {
  const size = [
    random.between(0.1, 0.6),
    random.between(0.01, random.pick([0.05, 0.5])),
    random.between(0.03, 0.5),
  ];
  return cushion(size, [0, 0, 0], random.pick([0.002, 0.002, 0.05]), finish("glaze", random));
}
