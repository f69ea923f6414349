import type { Capture } from "../capture/capture.ts";
import { writeNative } from "../capture/write-native.ts";
import { mat4 } from "../geometry/transform.ts";
import { block, FLOOR, orbit, photograph } from "./box-room.ts";
import { put } from "./command.ts";
import { scope } from "./gpu.ts";

/** Flags for the least work that still makes a scene. */
export const QUICK =
  "--set steps=2 --set likenesses=false --set layoutIterations=0 --set measuredSurface=false --set shell=false";

/** A capture with +Z up. It names a second object, which no frame shows unless there are two crates. */
export async function putCrates(folder: string, { frames = 4, crates = 1 } = {}): Promise<void> {
  const blocks = [block([0.7, 0.6, 0.5], [0, 0, 0]), block([0.3, 0.3, 0.3], [0.7, 0, 0])].slice(0, crates);
  const stack = photograph(scope, [FLOOR, ...blocks], orbit(frames), mat4.rotationX(Math.PI / 2));
  const capture = {
    frames: stack.cameras.map(({ worldFromCamera }, i) => ({ worldFromCamera, load: () => stack.read(i) })),
    hasMasks: true,
    instanceNames: { 1: "crate", 2: "ghost" },
  };
  await writeNative(capture as unknown as Capture, (path, bytes) => put(folder, { [path]: bytes }));
}

/** The crate as an OBJ in millimetres, with a red material. */
export function putCrateModel(folder: string): Promise<void> {
  const { positions, indices } = block([700, 600, 500], [0, 0, 0]);
  const rows = (keyword: string, values: Iterable<number>): string =>
    [...values].map((value, i) => (i % 3 ? ` ${value}` : `\n${keyword} ${value}`)).join("");
  const faces = rows(
    "f",
    indices.map((index) => index + 1),
  );
  return put(folder, {
    "box.obj": `mtllib C:\\work\\box.mtl\nusemtl red${rows("v", positions)}${faces}`,
    "box.mtl": "newmtl red\nKd 1 0 0",
  });
}
