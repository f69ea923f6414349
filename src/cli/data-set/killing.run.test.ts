import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { cp, mkdir, readFile, symlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { expect, test, vi } from "vitest";
import { Random } from "../../geometry/random.ts";
import { openProject } from "../../project/project-file.ts";
import { at, put, roomwright, succeed, textAt } from "../../testing/command.ts";
import { putCrates, QUICK } from "../../testing/command-inputs.ts";
import { TINY_SIZES } from "../../testing/random-checkpoints.ts";
import { writeTinyCheckpoints } from "../../testing/tiny-checkpoints.ts";
import { cacheFolder } from "../file-cache.ts";
import { lavapipeFolder } from "../software-drivers.ts";
import { digest } from "./digest.ts";

/** It notes each process that loads it, and each step that is sampled. */
await put(".", {
  "witness.mjs": `
import { appendFileSync } from "node:fs";
export default ({ defineFusionRule }) => {
  appendFileSync("processes.txt", process.pid + " ");
  defineFusionRule({ name: "counted", label: "Counted", anchorAlone: true, schedule: () => (appendFileSync("steps.txt", "."), [0]) });
};`,
});
const FLAGS = `--extension witness.mjs --fusion counted ${QUICK}`;
const listing = (folder) =>
  existsSync(at(folder)) ? readdirSync(at(folder), { recursive: true }).sort() : [];

/** Every file, without the times that the stages took. */
async function contentsOf(folder) {
  const contents = {};
  for (const path of listing(folder).filter((path) => statSync(at(folder, path)).isFile())) {
    const bytes = await readFile(at(folder, path));
    if (path.endsWith(".roomwright")) contents[path] = digest(untimed(await openProject(bytes)));
    else if (path.endsWith(".json")) contents[path] = { ...untimed(JSON.parse(bytes)), files: undefined };
    else contents[path] = path.endsWith(".glb") ? digest(bytes) : `${bytes}`.replace(/\d+\.\d/g, "");
  }
  return contents;
}

const untimed = (record) =>
  JSON.parse(JSON.stringify(record, (key, value) => (/seconds$/i.test(key) ? undefined : value)));

/** One that has ended may stay in the table, until the system's first process gets round to it. */
function isAlive(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

test.runIf(process.platform === "linux")(
  "killed at random moments and run again, it gives what a clean run gives (seed 5)",
  { tags: "long" },
  async () => {
    await putCrates("a");
    await putCrates("b", { crates: 2 });
    await cp(at("a"), at("c"), { recursive: true });
    const line = (out) => `reconstruct a b c --out ${out} ${FLAGS}`;
    let began = 0;
    await succeed(line("clean"), { onOutput: () => (began = performance.now()) });
    const [whole, clean] = [performance.now() - began, await contentsOf("clean")];
    expect(Object.keys(clean)).toHaveLength(11);

    const random = new Random(5);
    let kills = 0;
    for (let round = 0; round < 4; round++) {
      const left = 3 - listing("killed").filter((path) => /^\w$/.test(path)).length;
      const onOutput = (command) =>
        setTimeout(() => command.kill("SIGKILL"), (random.next() * whole * (left + 1)) / 5);
      if ((await roomwright(line("killed"), { onOutput })).code === null) kills++;
      const atDeath = listing("killed");
      const processes = (await textAt("processes.txt")).trim().split(" ");
      await vi.waitUntil(() => !processes.some(isAlive), 60_000);
      expect(listing("killed")).toEqual(atDeath);
      for (const scene of atDeath.filter((path) => /^\w$/.test(path)))
        expect(await contentsOf(`killed/${scene}`)).toEqual(await contentsOf(`clean/${scene}`));
    }
    expect(kills).toBeGreaterThan(1);
    await succeed(line("killed"));
    expect(listing("killed")).toEqual(listing("clean"));
    expect(await contentsOf("killed")).toEqual(clean);
  },
);

test("with a converted pack, a killed run goes on at the next object", { tags: "long" }, async () => {
  await putCrates("pair", { crates: 2 });
  await writeTinyCheckpoints(at("checkpoints"), "sam3d");
  await put(".", { "sizes.json": JSON.stringify(TINY_SIZES) });
  await succeed("pack checkpoints --config sizes.json --out converted");
  const env = { XDG_CACHE_HOME: at("cache") };
  // The software driver may lie in the real cache.
  await mkdir(dirname(lavapipeFolder(env)), { recursive: true });
  await symlink(lavapipeFolder(), lavapipeFolder(env), "junction");
  await symlink(join(cacheFolder(), "ms-playwright"), at("cache/ms-playwright"), "junction");
  const line = (out) => `reconstruct pair --out ${out} --pack converted ${FLAGS}`;
  const stepsOf = async (out) => {
    await put(".", { "steps.txt": "" });
    await succeed(line(out), { env });
    return (await textAt("steps.txt")).length;
  };
  const hasShape = () => listing("cache/roomwright/shapes").some((path) => /[0-9a-f]{64}$/.test(path));
  const onOutput = (command) =>
    vi.waitUntil(hasShape, { timeout: 120_000, interval: 5 }).then(() => command.kill("SIGKILL"));
  expect((await roomwright(line("resumed"), { env, onOutput })).code).toBe(null);
  const [afresh, resumed] = [await stepsOf("afresh"), await stepsOf("resumed")];
  expect([afresh, resumed]).toEqual([8, 4]);
  expect(await contentsOf("resumed")).toEqual(await contentsOf("afresh"));
  expect(hasShape()).toBe(false);
});
