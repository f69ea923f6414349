import { range } from "d3-array";
import { boundsOf, boxSize } from "../src/geometry/box.ts";
import type { Mesh } from "../src/geometry/mesh.ts";
import { Random } from "../src/geometry/random.ts";
import { lamp, parcel, plant, screen, vessel } from "../src/procedural/accessories.ts";
import { cabinet, shelves, table } from "../src/procedural/casework.ts";
import { box, placed, SIDES, slots } from "../src/procedural/parts.ts";
import { chair, sofa } from "../src/procedural/seating.ts";
import type { Furnishing } from "./room.ts";

type Objects = Furnishing["objects"];

const SIZE = [5.6, 2.6, 5.2];
const PLASTER = [225, 220, 210];

/** The hard cases: chairs pushed under a table, things on it, and furniture side by side against the walls. */
export function crowdedRoom(seed: number): Furnishing {
  const random = new Random(seed);
  const moved = (objects: Objects, at: number[], turn: number): Objects =>
    objects.map(({ name, mesh }) => ({ name, mesh: placed(mesh, at, turn) }));
  const dining = moved(diningSet(random), [0, 0, 0], random.pick([0, random.between(0, 3)]));
  const rows = SIDES.flatMap((side) =>
    moved(row(random), [0, 0, (side * SIZE[2]) / 2], side > 0 ? Math.PI : 0),
  );
  const shell = [
    box(SIZE, [0, 0, 0], PLASTER),
    box([SIZE[0], 0.1, SIZE[2]], [0, -0.099, 0], [170, 140, 110]),
  ];
  return { name: `crowded ${seed}`, shell, objects: [...dining, ...rows] };
}

function diningSet(random: Random): Objects {
  const size = [random.between(1.4, 1.9), random.between(0.73, 0.78), random.between(0.8, 1)];
  const seat = chair(random);
  const chairs = SIDES.flatMap((side) =>
    slots(2, size[0] - 0.15).map((x) => {
      const z = side * (size[2] / 2 + random.between(-0.12, 0.15));
      const turn = (side > 0 ? Math.PI : 0) + random.between(-0.12, 0.12);
      return { name: "chair", mesh: placed(seat, [x, 0, z], turn) };
    }),
  );
  const things = slots(2, size[0] * 0.8).map((x) =>
    ornament(random, [x, size[1], random.between(-0.1, 0.1)]),
  );
  return [{ name: "table", mesh: table(random, size) }, ...chairs, ...things];
}

/** Three pieces with their backs to z = 0, each touching the last or nearly so. */
function row(random: Random): Objects {
  const makers: Record<string, () => Mesh> = {
    cabinet: () =>
      cabinet(random, [random.between(0.5, 1.3), random.between(0.5, 1.1), random.between(0.35, 0.55)]),
    wardrobe: () => cabinet(random, [random.between(0.8, 1.2), random.between(1.7, 2.1), 0.6]),
    shelves: () => shelves(random),
    sofa: () => sofa(random, random.integer(1, 2)),
  };
  let left = -2.3;
  return range(3).flatMap(() => {
    const name = random.pick(["cabinet", ...Object.keys(makers)]);
    const mesh = makers[name]();
    const bounds = boundsOf(mesh.positions);
    const [width, height, depth] = boxSize(bounds);
    if (left + width > 2.7) return [];
    const piece = { name, mesh: placed(mesh, [left - bounds.min[0], 0, 0.01 - bounds.min[2]]) };
    const onTop = name === "cabinet" ? [ornament(random, [left + width / 2, height, depth / 2])] : [];
    left += width + random.pick([0.01, 0.05, 0.2]);
    return [piece, ...onTop];
  });
}

function ornament(random: Random, at: number[]): Objects[number] {
  const makers: Record<string, () => Mesh> = {
    vase: () => vessel(random, random.between(0.22, 0.4)),
    lamp: () => lamp(random, random.between(0.35, 0.55)),
    plant: () => plant(random, random.between(0.35, 0.5)),
    parcel: () => parcel(random),
    screen: () => screen(random),
  };
  for (;;) {
    const [name, make] = random.pick(Object.entries(makers));
    const mesh = make();
    const [width, , depth] = boxSize(boundsOf(mesh.positions));
    if (width < 0.6 && depth < 0.4) return { name, mesh: placed(mesh, at) };
  }
}
