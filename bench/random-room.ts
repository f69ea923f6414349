import { range } from "d3-array";
import { boundsOf, boxSize } from "../src/geometry/box.ts";
import { lookAt } from "../src/geometry/camera.ts";
import { Random } from "../src/geometry/random.ts";
import type { Scope } from "../src/gpu/scope.ts";
import { FURNITURE } from "../src/procedural/furniture.ts";
import { box, placed } from "../src/procedural/parts.ts";
import { type Furnishing, filmRoom, type KnownRoom } from "./room.ts";

const [ROWS, EACH_ROW, FRAMES] = [2, 4, 24];
const GAP_METRES = 0.15;
const GREY = [190, 190, 190];

/** Two rows of procedural furniture before a wall, one hiding the other, seen by a noisy sensor from the front half. */
export async function randomRoom(scope: Scope, seed: number): Promise<KnownRoom> {
  const random = new Random(seed);
  const objects: Furnishing["objects"] = [];
  let [back, widest] = [0, 0];
  for (const _ of range(ROWS)) {
    const pieces = range(EACH_ROW).map(() => {
      const [kind, make] = random.pick(Object.entries(FURNITURE));
      const mesh = placed(make(random), [0, 0, 0], random.between(-0.5, 0.5));
      const bounds = boundsOf(mesh.positions);
      return { kind, mesh, low: bounds.min, size: boxSize(bounds) };
    });
    const width = pieces.reduce((sum, { size }) => sum + size[0] + GAP_METRES, 0);
    let left = -width / 2;
    for (const { kind, mesh, low, size } of pieces) {
      objects.push({ name: kind, mesh: placed(mesh, [left - low[0], -low[1], back - low[2]]) });
      left += size[0] + GAP_METRES;
    }
    back += Math.max(...pieces.map(({ size }) => size[2])) + 3 * GAP_METRES;
    widest = Math.max(widest, width);
  }
  const poses = range(FRAMES).map((i) => {
    const angle = (i / (FRAMES - 1) - 0.5) * 2.6;
    const eye = [
      (widest / 2 + 1) * Math.sin(angle),
      random.between(1.2, 1.8),
      back / 2 + (back / 2 + 1.3) * Math.cos(angle),
    ];
    return lookAt(eye, [random.between(-0.3, 0.3) * widest, 0.5, back * random.between(0.2, 0.7)]);
  });
  const shell = [box([30, 0.1, 30], [0, -0.1, 0], GREY), box([30, 5, 0.1], [0, 0, -0.08], GREY)];
  return filmRoom(scope, { name: `procedural ${seed}`, shell, objects }, poses, seed);
}
