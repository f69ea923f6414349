// Times each command on rooms of several sizes: node scripts/run.js bench/commands.ts FOLDER [SIZE ...]
// The rooms and the results stay in FOLDER.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { sum } from "d3-array";
import { timeOnShowrooms } from "./showroom-table.ts";

const COMMAND = resolve(import.meta.dirname, "../bin/roomwright.js");

/** Each runs in a room's folder, after those above it. */
const FEATURES: Record<string, string> = {
  reconstruct: "reconstruct capture",
  align: "align capture misplaced.glb",
  views: "views capture",
  convert: "convert capture",
  evaluate: "evaluate capture --truth truth.glb --result reconstruct/scene.glb",
  ...Object.fromEntries(
    ["glb", "obj", "usdz", "spz", "mjcf"].map((format) => [
      format,
      `export reconstruct/scene.roomwright --format ${format}`,
    ]),
  ),
};

/** Elapsed seconds, and the peak of the memory of all its processes. */
async function time(args: string[], cwd: string): Promise<string> {
  const start = performance.now();
  const child = spawn(process.execPath, [COMMAND, ...args], { cwd, stdio: "ignore" });
  let kilobytes = 0;
  const timer = setInterval(async () => {
    const { stdout } = await promisify(execFile)("ps", ["-A", "-o", "pid=,ppid=,rss="]);
    const rows = stdout.split("\n").map((row) => row.trim().split(/\s+/).map(Number));
    kilobytes = Math.max(
      kilobytes,
      sum(rows, ([own, parent, size]) => (own === child.pid || parent === child.pid ? size : 0)),
    );
  }, 250);
  const [code] = await once(child, "exit");
  clearInterval(timer);
  if (code !== 0) throw new Error(`In ${cwd}, this failed: roomwright ${args.join(" ")}`);
  return `${((performance.now() - start) / 1000).toFixed(1)} s, ${(kilobytes / 1e6).toFixed(1)} GB`;
}

await timeOnShowrooms(async function* (room) {
  for (const [feature, line] of Object.entries(FEATURES)) {
    await rm(join(room, feature), { recursive: true, force: true });
    yield [feature, await time([...line.split(" "), "--out", feature], room)];
  }
});
