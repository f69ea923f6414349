import { boundsOf, boxCentre, boxSize } from "../geometry/box.ts";
import type { Camera } from "../geometry/camera.ts";
import type { Mesh } from "../geometry/mesh.ts";
import type { Plane } from "../geometry/plane.ts";
import type { Random } from "../geometry/random.ts";
import { type Vec3, vec3 } from "../geometry/transform.ts";
import { parcel, vessel } from "../procedural/accessories.ts";
import { table } from "../procedural/casework.ts";
import { FURNITURE } from "../procedural/furniture.ts";
import { box, placed, SIDES, slots } from "../procedural/parts.ts";
import { chair } from "../procedural/seating.ts";
import { reproportion } from "./reproportion.ts";
import { trainingPath } from "./training-path.ts";

/** A shape to learn from: +Y up, in metres, centred, its base at y = 0 and its front toward +Z. */
export interface TrainingShape {
  mesh: Mesh;
  category: string;
  /** What it hangs from, if it does not stand. */
  mount?: "wall" | "ceiling";
}

export interface TrainingScene {
  target: Mesh;
  surroundings: Mesh[];
  /** The floor, walls and support that the pack is told of. */
  planes: Plane[];
  cameras: Camera[];
  /** Whether it is seen from so far that it has few pixels, and much noise for its size. */
  isFar: boolean;
}

const GREY = [200, 200, 200];
const AGAINST_A_WALL = new Set([
  "bed",
  "sofa",
  "cabinet",
  "shelf",
  "shelves",
  "appliance",
  "bathroom",
  "flat",
  "screen",
]);

/** Puts a shape in a room as a capture would find it: on something, by walls, among other things, seen in part. */
export function trainingScene({ mesh, category, mount }: TrainingShape, random: Random): TrainingScene {
  const target = reproportion(mesh, random);
  const size = boxSize(boundsOf(target.positions));
  const [width, height, depth] = size;
  const byWall = mount === "wall" || random.chance(AGAINST_A_WALL.has(category) ? 0.72 : 0.2);

  const surroundings: Mesh[] = [];
  let floor = 0;
  if (mount === "ceiling") floor = height - Math.max(random.between(2.4, 3), height + 1.2);
  else if (mount === "wall") floor = -random.between(0.5, 1.6);
  else if (
    height < 0.75 &&
    Math.max(width, depth) < (category === "screen" ? 2 : 0.5) &&
    random.chance(0.75)
  ) {
    floor = -random.between(0.3, 0.9);
    const top = [width + random.between(0.1, 1), -floor, depth + random.between(0.05, 0.6)];
    surroundings.push(placed(table(random, top), [0, floor, 0]));
  }
  const gap = (): number => random.pick([0.005, random.between(0, 0.08), random.between(0, 0.35)]);
  const side = random.pick(SIDES);
  const walls: Plane[] = [
    { normal: [0, 0, 1], offset: depth / 2 + (byWall ? gap() : random.between(1, 4)) },
    {
      normal: [side, 0, 0],
      offset: width / 2 + (byWall && random.chance(0.25) ? gap() : random.between(1, 4)),
    },
    { normal: [-side, 0, 0], offset: width / 2 + random.between(2, 5) },
    { normal: [0, 0, -1], offset: depth / 2 + random.between(3, 6) },
    { normal: [0, -1, 0], offset: mount === "ceiling" ? height : Math.max(height + 0.1, floor + 2.6) },
  ];
  const planes = [{ normal: [0, 1, 0], offset: -floor }, ...walls];
  const [knowsFloor, knowsWalls] = [random.chance(0.9), random.chance(0.7)];
  const knowsCeiling = knowsWalls && random.chance(0.4);
  const support = !mount && floor < 0 && random.chance(0.75) ? [{ normal: [0, 1, 0], offset: 0 }] : [];
  const isFar = random.chance(0.2);
  return {
    target,
    surroundings: [
      ...surroundings,
      ...planes.map(slab),
      ...neighbours(category, size, floor, byWall, random),
    ],
    planes: [
      ...planes.filter(({ normal: [, up] }) => (up > 0 ? knowsFloor : up < 0 ? knowsCeiling : knowsWalls)),
      ...support,
    ],
    cameras: trainingPath({ size, floor, planes, byWall, isFar }, random),
    isFar,
  };
}

/** A wall as a thick plate, for a plane whose normal is along an axis. */
function slab({ normal, offset }: Plane): Mesh {
  const size = normal.map((component) => (component ? 0.2 : 24));
  const [x, y, z] = vec3.scale(normal, -offset - 0.1);
  return box(size, [x, y - size[1] / 2, z], GREY);
}

function neighbours(
  category: string,
  [width, height, depth]: Vec3,
  floor: number,
  byWall: boolean,
  random: Random,
): Mesh[] {
  const meshes: Mesh[] = [];
  if (category === "chair" && !byWall && random.chance(0.45)) {
    const top = [random.between(0.9, 1.8), random.between(0.72, 0.8), 0.9];
    meshes.push(
      placed(table(random, top), [random.normal() * 0.1, floor, 0.45 + depth * random.between(0, 0.6)]),
    );
  }
  if (category === "table" && height > 0.6 && random.chance(0.5)) {
    for (const side of byWall ? [1] : SIDES) {
      for (const x of slots(Math.ceil(width / 0.9), width * 0.85)) {
        meshes.push(
          placed(
            chair(random),
            [x, floor, side * (depth / 2 + random.between(0, 0.25))],
            side > 0 ? Math.PI : 0,
          ),
        );
      }
    }
  }
  if ((category === "table" || category === "cabinet") && random.chance(0.5)) {
    meshes.push(
      placed(random.chance(0.5) ? vessel(random) : parcel(random), [
        random.between(-0.25, 0.25) * width,
        height,
        0,
      ]),
    );
  }
  for (let count = random.pick([0, 0, 1, 1, 2, 3]); count > 0; count--) {
    const other = random.pick([
      FURNITURE.cabinet,
      FURNITURE.sofa,
      FURNITURE.bed,
      chair,
      table,
      parcel,
      FURNITURE.plant,
    ])(random);
    const bounds = boundsOf(other.positions);
    const [across, , deep] = boxSize(bounds);
    const clearance = random.pick([0.02, random.between(0, 0.3), random.between(0.2, 1)]);
    const [x, z] = random.chance(0.6)
      ? [random.pick(SIDES) * ((width + across) / 2 + clearance), (deep - depth) / 2]
      : [random.between(-0.7, 0.7) * (width + across), (depth + deep) / 2 + clearance + 0.15];
    meshes.push(placed(other, [x - boxCentre(bounds)[0], floor, z - boxCentre(bounds)[2]]));
  }
  return meshes;
}
