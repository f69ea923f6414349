import { link, mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { range } from "d3-array";
import { writeNative } from "../src/capture/write-native.ts";
import { boundsOf, boxSize } from "../src/geometry/box.ts";
import { lookAt } from "../src/geometry/camera.ts";
import { Random } from "../src/geometry/random.ts";
import type { Gpu } from "../src/gpu/gpu.ts";
import { writeGlbObjects } from "../src/io/write-glb-objects.ts";
import { FURNITURE, type FurnitureKind } from "../src/procedural/furniture.ts";
import { box, placed } from "../src/procedural/parts.ts";
import { MISPLACEMENTS } from "./misplace.ts";
import { type Furnishing, filmRoom } from "./room.ts";

export interface Size {
  frames: number;
  objects: number;
}

export const SIZES: Record<string, Size> = {
  small: { frames: 5, objects: 1 },
  room: { frames: 60, objects: 10 },
  long: { frames: 2000, objects: 10 },
  crowded: { frames: 120, objects: 100 },
};

const KINDS: FurnitureKind[] = ["chair", "stool", "table", "cabinet", "lamp", "plant", "appliance", "crate"];
const PITCH_METRES = 1.4;
/** More than a run loads. A longer capture shows each of these several times, with its files as hard links. */
const MAX_VIEWS = 125;

/** Writes `capture/`, `truth.glb` and `misplaced.glb`: random furniture in rows, seen by a noisy sensor. */
export function writeShowroom(gpu: Gpu, folder: string, size: Size, seed: number): Promise<void> {
  const random = new Random(seed);
  const columns = Math.ceil(Math.sqrt(size.objects));
  const half = (columns * PITCH_METRES) / 2;
  const objects = range(size.objects).map((i) => {
    const [x, z] = [i % columns, Math.floor(i / columns)].map((cell) => (cell + 0.5) * PITCH_METRES - half);
    const { name, mesh } = pieceThatFits(random);
    return { name, mesh: placed(mesh, [x, 0, z], random.between(0, 2 * Math.PI)) };
  });
  const side = 2 * half + 4;
  const shell = [
    box([side, 2.8, side], [0, 0, 0], [225, 220, 210]),
    box([side, 0.1, side], [0, -0.099, 0], [170, 140, 110]),
  ];
  const views = Math.min(size.frames, MAX_VIEWS);
  const poses = range(views).map((i) => {
    // Three turns of a spiral, or one arc for a few frames, looking inward.
    const along = i / views;
    const angle = along * Math.min(6 * Math.PI, views * 0.7);
    const radius = 1.2 + half * (1 - 0.7 * along);
    const at = (metres: number, height: number): number[] => [
      metres * Math.sin(angle),
      height,
      metres * Math.cos(angle),
    ];
    return lookAt(at(radius, 1.9), at(Math.max(0, radius - 2.2), 0.4));
  });
  return gpu.scoped(async (scope) => {
    const { capture, truth } = await filmRoom(scope, { name: "showroom", shell, objects }, poses, seed);
    await writeNative(capture, async (path, bytes) => {
      await mkdir(dirname(join(folder, "capture", path)), { recursive: true });
      await writeFile(join(folder, "capture", path), bytes);
    });
    if (size.frames > views) await repeatFrames(join(folder, "capture"), size.frames / views);
    for (const [name, move] of Object.entries({
      truth: MISPLACEMENTS.true,
      misplaced: MISPLACEMENTS.misplaced,
    })) {
      const meshes = new Map([...truth].map(([id, mesh]) => [id, [move(mesh, random)]]));
      await writeFile(join(folder, `${name}.glb`), await writeGlbObjects(meshes));
    }
  });
}

function pieceThatFits(random: Random): Furnishing["objects"][number] {
  for (;;) {
    const name = random.pick(KINDS);
    const mesh = FURNITURE[name](random);
    const [width, height, depth] = boxSize(boundsOf(mesh.positions));
    if (Math.hypot(width, depth) < PITCH_METRES - 0.2 && height > 0.3 && height < 1.5) return { name, mesh };
  }
}

async function repeatFrames(folder: string, times: number): Promise<void> {
  const index = join(folder, "transforms.json");
  const { frames: originals, ...rest } = JSON.parse(await readFile(index, "utf8"));
  const frames: Record<string, string>[] = [];
  for (const original of originals) {
    for (const copy of range(times)) {
      const frame = { ...original };
      for (const key of Object.keys(frame).filter((key) => key.endsWith("file_path"))) {
        frame[key] = original[key].replace(/\.\w+$/, `-${String(copy).padStart(2, "0")}$&`);
        await link(join(folder, original[key]), join(folder, frame[key]));
      }
      frames.push(frame);
    }
  }
  await writeFile(index, JSON.stringify({ ...rest, frames }));
}
