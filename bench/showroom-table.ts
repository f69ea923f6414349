import { existsSync } from "node:fs";
import { join } from "node:path";
import { openGpu } from "../src/cli/open-gpu.ts";
import { toMarkdown } from "../src/experiments/tables.ts";
import { SIZES, writeShowroom } from "./showroom.ts";

const SEED = 2027;

/** Prints a table of what `time` yields for each room that the arguments name. A room is written on first use. */
export async function timeOnShowrooms(
  time: (room: string) => AsyncIterable<[feature: string, figure: string]>,
): Promise<void> {
  const [folder, ...chosen] = process.argv.slice(2);
  const names = chosen.length > 0 ? chosen : Object.keys(SIZES);
  if (!folder || names.some((name) => !(name in SIZES)))
    throw new Error(`Give a folder to work in, and any of ${Object.keys(SIZES).join(", ")}.`);
  const rows = new Map<string, string[]>();
  for (const name of names) {
    const room = join(folder, name);
    if (!existsSync(join(room, "misplaced.glb")))
      await writeShowroom(await openGpu(), room, SIZES[name], SEED);
    for await (const [feature, figure] of time(room)) {
      rows.set(feature, [...(rows.get(feature) ?? [feature]), figure]);
      console.error(`${name}: ${feature}: ${figure}`);
    }
  }
  console.log(toMarkdown({ "Elapsed time": [["Feature", ...names], ...rows.values()] }));
}
