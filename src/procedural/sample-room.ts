import { type Camera, lensWithFieldOfView, lookAt } from "../geometry/camera.ts";
import type { Mesh } from "../geometry/mesh.ts";
import { Random } from "../geometry/random.ts";
import { lamp, plant } from "./accessories.ts";
import { cabinet, table } from "./casework.ts";
import { placed } from "./parts.ts";
import type { StagedRoom } from "./rendered-capture.ts";
import { roomShell } from "./room-shell.ts";
import { chair, sofa } from "./seating.ts";

const SIZE = [5, 2.6, 4.4];
const FRAMES = 32;

/** A plain living room and a walk around its middle, for benchmarks and tests. The studio's samples are in `samples/`. */
export function sampleRoom(): StagedRoom {
  const pieces: [string, Mesh][] = [
    ["sofa", placed(sofa(new Random(3), 3), [0, 0, -1.62])],
    ["coffee table", placed(table(new Random(2), [1.05, 0.42, 0.58]), [0, 0, -0.3])],
    ["armchair", placed(sofa(new Random(8), 1), [-1.55, 0, -0.05], 1.35)],
    ["sideboard", placed(cabinet(new Random(5), [1.4, 0.78, 0.44]), [2.25, 0, -0.2], -Math.PI / 2)],
    ["chair", placed(chair(new Random(4)), [0.85, 0, 0.7], -2.5)],
    ["floor lamp", placed(lamp(new Random(1), 1.5), [-1.65, 0, -1.7])],
    ["plant", placed(plant(new Random(6), 1.15), [1.8, 0, -1.65])],
  ];
  return {
    meshes: [
      { mesh: roomShell(SIZE, new Random(0)), id: 0 },
      ...pieces.map(([, mesh], i) => ({ mesh, id: i + 1 })),
    ],
    names: Object.fromEntries(pieces.map(([name], i) => [i + 1, name])),
    cameras: Array.from({ length: FRAMES }, (_, i) => walk(i / (FRAMES - 1))),
  };
}

/** Most of a circle, at a hand's changing height, looking across the room. */
export function walk(progress: number): Camera {
  const angle = (progress - 0.5) * 4.4;
  const eye = [1.75 * Math.sin(angle), 1.45 + 0.22 * Math.sin(progress * 19), 0.15 + 1.7 * Math.cos(angle)];
  const target = [-0.45 * eye[0] + 0.7 * Math.sin(progress * 31), 0.45, -0.35 - 0.25 * eye[2]];
  return { ...lensWithFieldOfView(480, 360, 72), worldFromCamera: lookAt(eye, target) };
}
