import { type Mesh, mergeMeshes } from "../geometry/mesh.ts";
import type { Random } from "../geometry/random.ts";
import type { Vec3 } from "../geometry/transform.ts";
import { finish, tinted } from "./finishes.ts";
import { endSupports, fourLegs, pedestal, plinth } from "./legs.ts";
import { box, disc, SIDES, slots } from "./parts.ts";

export function table(random: Random, size?: Vec3): Mesh {
  const [width, height, depth] = size ?? [
    random.between(0.45, 2),
    random.chance(0.6) ? random.between(0.7, 0.8) : random.between(0.32, 0.6),
    random.between(0.45, 1),
  ];
  const wood = finish("wood", random);
  const frame = random.chance(0.7) ? wood : finish("metal", random);
  const slab = random.between(0.018, 0.07);
  const clear = height - slab;
  if (!size && random.chance(0.22)) {
    const radius = depth * 0.65;
    const base = random.chance(0.5)
      ? pedestal(radius * 0.7, clear, frame, random)
      : fourLegs([radius * 1.3, clear, radius * 1.3], 0.04, frame, random);
    return mergeMeshes([disc(radius, slab, [0, clear, 0], wood), ...base]);
  }
  const overhang = random.pick([0, 0.04, 0.12]);
  const under = [width - overhang, clear, depth - overhang];
  const parts = [
    box([width, slab, depth], [0, clear, 0], wood),
    ...(random.chance(0.72)
      ? fourLegs(under, random.between(0.03, 0.09), frame, random)
      : endSupports(under, frame, random)),
  ];
  const apron = random.between(0.04, 0.1);
  if (random.chance(0.35)) {
    for (const side of SIDES) {
      parts.push(
        box([under[0] - 0.04, apron, 0.02], [0, clear - apron, side * (under[2] / 2 - 0.03)], frame),
      );
      parts.push(
        box([0.02, apron, under[2] - 0.04], [side * (under[0] / 2 - 0.03), clear - apron, 0], frame),
      );
    }
  }
  if (height < 0.6 && random.chance(0.35))
    parts.push(box([under[0] - 0.04, 0.02, under[2] - 0.04], [0, height * 0.3, 0], wood));
  if (height > 0.6 && width > 1 && random.chance(0.3)) {
    const drawers = random.chance(0.5) ? clear : random.between(0.1, 0.3);
    for (const side of random.pick([[-1], [1], SIDES]))
      parts.push(box([0.35, drawers, under[2]], [side * (under[0] / 2 - 0.175), clear - drawers, 0], wood));
  }
  return mergeMeshes(parts);
}

/** Width, height and depth, each as a range: a nightstand, a chest, a sideboard, a media unit, a wardrobe. */
const CABINET_SIZES = [
  [
    [0.35, 0.7],
    [0.35, 0.7],
    [0.3, 0.5],
  ],
  [
    [0.5, 1.2],
    [0.7, 1.3],
    [0.38, 0.65],
  ],
  [
    [1.1, 2.2],
    [0.65, 0.95],
    [0.38, 0.6],
  ],
  [
    [1.1, 2.4],
    [0.3, 0.6],
    [0.32, 0.55],
  ],
  [
    [0.6, 2.4],
    [1.6, 2.3],
    [0.5, 0.7],
  ],
];

export function cabinet(random: Random, size?: Vec3): Mesh {
  const [width, height, depth] =
    size ?? random.pick(CABINET_SIZES).map(([low, high]) => random.between(low, high));
  const wood = finish("wood", random);
  const [front, handle] = [
    random.chance(0.7) ? tinted(wood, 1.08) : finish("wood", random),
    finish("metal", random),
  ];
  const lift = random.pick([0, 0, 0.06, height < 1.3 ? random.between(0.08, 0.2) : 0]);
  const [body, lip] = [height - lift, random.pick([0, 0, 0.04])];
  const columns = Math.max(1, Math.round(width / random.between(0.4, 0.7)));
  const rows = height < 1.4 && random.chance(0.6) ? Math.max(1, Math.round(body / 0.24)) : 1;
  const parts = [
    box([width, body - 0.02, depth], [0, lift, 0], wood),
    box([width + lip, 0.025, depth + lip / 2], [0, height - 0.025, lip / 4], wood),
  ];
  if (lift > 0.07) parts.push(...fourLegs([width, lift, depth], 0.045, wood, random));
  else if (lift > 0) parts.push(...plinth([width - 0.04, lift, depth - 0.04], tinted(wood, 0.7)));
  const [across, high] = [(width - 0.03) / columns, (body - 0.05) / rows];
  for (const x of slots(columns, width - 0.03)) {
    for (let row = 0; row < rows; row++) {
      const y = lift + 0.02 + row * high;
      parts.push(box([across - 0.012, high - 0.012, 0.016], [x, y, depth / 2], front));
      const grip = rows > 1 ? [0.12, 0.014, 0.025] : [0.014, 0.14, 0.025];
      parts.push(
        box(
          grip,
          [rows > 1 ? x : x - Math.sign(x || 1) * across * 0.38, y + high * 0.5, depth / 2 + 0.018],
          handle,
        ),
      );
    }
  }
  return mergeMeshes(parts);
}

export function shelves(random: Random, size?: Vec3): Mesh {
  const [width, height, depth] = size ?? [
    random.between(0.5, 1.8),
    random.between(0.4, 2.1),
    random.between(0.25, 0.45),
  ];
  const [wood, board] = [finish("wood", random), random.between(0.018, 0.04)];
  const levels = Math.max(1, Math.round(height / random.between(0.3, 0.42)));
  const [columns, filled] = [random.integer(1, Math.ceil(width / 0.6)), random.pick([0, 0.5, 0.9])];
  const parts: Mesh[] = random.chance(0.75)
    ? [box([width, height, 0.012], [0, 0, 0.006 - depth / 2], tinted(wood, 0.9))]
    : [];
  for (let i = 0; i <= columns; i++)
    parts.push(box([board, height, depth], [(i / columns - 0.5) * (width - board), 0, 0], wood));
  for (let level = 0; level <= levels; level++) {
    const y = (level / levels) * (height - board);
    parts.push(box([width, board, depth], [0, y, 0], wood));
    if (level === levels || !random.chance(filled)) continue;
    const end = random.between(-0.1, 0.42) * width;
    for (let x = board - width / 2; x < end; x += 0.05) {
      const book = [0.048, (height / levels) * random.between(0.5, 0.75), depth * 0.7];
      parts.push(box(book, [x + 0.025, y + board, -depth * 0.1], finish("fabric", random)));
    }
  }
  return mergeMeshes(parts);
}
