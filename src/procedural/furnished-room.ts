import { range } from "d3-array";
import { type Box, boundsOf, padded } from "../geometry/box.ts";
import type { Mesh } from "../geometry/mesh.ts";
import { Random } from "../geometry/random.ts";
import type { LabelledMesh } from "../raster/render-meshes.ts";
import { FURNITURE, type FurnitureKind } from "./furniture.ts";
import { placed } from "./parts.ts";
import { roomShell } from "./room-shell.ts";

const BY_WALLS: FurnitureKind[] = [
  "sofa",
  "cabinet",
  "shelves",
  "bed",
  "appliance",
  "cabinet",
  "plant",
  "lamp",
];
const IN_THE_OPEN: FurnitureKind[] = ["table", "chair", "chair", "stool", "crate"];
const TRIES = 30;
const [WALL_GAP, PIECE_GAP] = [0.03, 0.25];

/** A closed, furnished room of its own size and contents for each seed. +Y is up. */
export function furnishedRoom(seed: number): { meshes: LabelledMesh[]; names: Record<number, string> } {
  const random = new Random(seed, 4);
  const size = [random.between(4.5, 7), random.between(2.5, 3), random.between(4, 6)];
  const meshes = [{ mesh: roomShell(size, random), id: 0 }];
  const names: Record<number, string> = {};
  const taken: Box[] = [];
  const fits = (box: Box): boolean =>
    [0, 2].every((axis) => Math.max(-box.min[axis], box.max[axis]) < size[axis] / 2) &&
    box.max[1] < size[1] &&
    taken.every((other) =>
      [0, 2].some((axis) => box.max[axis] < other.min[axis] || box.min[axis] > other.max[axis]),
    );
  const byWall = (piece: Mesh): Mesh => {
    const wall = random.integer(0, 3);
    const [along, across] = wall % 2 ? [size[2], size[0]] : [size[0], size[2]];
    const back = WALL_GAP - across / 2 - boundsOf(piece.positions).min[2];
    return placed(
      placed(piece, [random.between(-0.5, 0.5) * along, 0, back]),
      [0, 0, 0],
      (wall * Math.PI) / 2,
    );
  };
  const inTheOpen = (piece: Mesh): Mesh =>
    placed(
      piece,
      [random.between(-0.3, 0.3) * size[0], 0, random.between(-0.3, 0.3) * size[2]],
      random.between(0, 7),
    );
  for (const kind of [...BY_WALLS, ...IN_THE_OPEN]) {
    const piece = FURNITURE[kind](random);
    for (const _ of range(TRIES)) {
      const mesh = (BY_WALLS.includes(kind) ? byWall : inTheOpen)(piece);
      const box = boundsOf(mesh.positions);
      if (!fits(box)) continue;
      taken.push(padded(box, PIECE_GAP));
      names[meshes.length] = kind;
      meshes.push({ mesh, id: meshes.length });
      break;
    }
  }
  return { meshes, names };
}
