import { existsSync } from "node:fs";
import { cp, readdir, rm, utimes } from "node:fs/promises";
import { csvParse } from "d3-dsv";
import { beforeAll, expect, test } from "vitest";
import { nativeFiles } from "../../testing/capture-files.ts";
import { at, expectFailure, put, roomwright, succeed, textAt } from "../../testing/command.ts";
import { putCrates, QUICK } from "../../testing/command-inputs.ts";

const FORMULA = "=1+1|<b>";
const GOOD = `one/scan two/scan ${FORMULA}`;
const tableAt = async (path) => [...csvParse(await textAt(path))];
const statuses = async (path) =>
  Object.fromEntries((await tableAt(path)).map((row) => [row.Scene, row.Status]));

/** It crashes on a capture of 5 frames, and loses the device on one of 6. */
const TREACHEROUS = `
import { appendFileSync } from "node:fs";
export default ({ defineSelector }) => defineSelector({
  name: "treacherous",
  label: "Treacherous",
  next({ candidates, stack }) {
    appendFileSync("engines.txt", stack.cameras.length + " " + process.pid + "\\n");
    if (stack.cameras.length === 5) process.kill(process.pid, "SIGKILL");
    if (stack.cameras.length === 6) stack.gpu.device.destroy();
    return candidates[0];
  },
});`;

beforeAll(async () => {
  await putCrates("one/scan");
  for (const copy of ["two/scan", FORMULA]) await cp(at("one/scan"), at(copy), { recursive: true });
  await putCrates("crashes", { frames: 5 });
  await putCrates("loses", { frames: 6 });
  await put("damaged", { ...nativeFiles(6), "depth/5.png": "" });
  await put(".", { "treacherous.mjs": TREACHEROUS });
});

const FLAGS = `--out set --extension treacherous.mjs --selection treacherous ${QUICK}`;

test("bad scenes are reported, the rest go on in a warm engine, and one table sums them up", async () => {
  const { code, stderr } = await roomwright(`reconstruct ${GOOD} crashes loses damaged gone ${FLAGS}`);
  expect([code, ...stderr.trim().split("\n")]).toEqual([
    1,
    ...[
      /crashes: The engine stopped/,
      /damaged: .*5\.png is empty/,
      /gone does not exist/,
      /loses: The GPU device was lost/,
      /4 of 7 scenes failed/,
    ].map((pattern) => expect.stringMatching(pattern)),
  ]);
  expect(await tableAt("set/summary.csv")).toMatchObject([
    { Scene: `'${FORMULA}`, Status: "done", Frames: "4", Objects: "1", "Left out": "1", Problem: "" },
    ...["crashes", "damaged", "gone", "loses"].map((Scene) => ({
      Scene,
      Status: "failed",
      Objects: "",
      Problem: expect.stringMatching(/./),
    })),
    { Scene: "one-scan", Status: "done" },
    { Scene: "two-scan", Status: "done" },
  ]);
  expect(await textAt("set/summary.md")).toContain("| =1+1\\|\\<b\\> | done |");
  expect(existsSync(at("set/crashes"))).toBe(false);
  // Three scenes took two processes, one before the failures and one after. A lost device got a second try.
  const engines = [...new Set((await textAt("engines.txt")).trim().split("\n"))];
  expect(engines.map((line) => line[0])).toEqual(["4", "5", "6", "6", "4"]);
});

test("a rerun skips what is finished, and redoes what was mended or partly deleted", async () => {
  const before = await textAt("set/one-scan/report.json");
  await cp(at("one/scan"), at("gone"), { recursive: true });
  await rm(at("set/two-scan/scene.glb"));
  expect(await succeed(`reconstruct one/scan two/scan gone ${FLAGS}`)).toMatch(
    /already: 1 of 3.*2 of 3: gone.*3 of 3: two-scan/s,
  );
  expect(await textAt("set/one-scan/report.json")).toBe(before);
  expect(await readdir(at("set/two-scan"))).toContain("scene.glb");
  expect(await statuses("set/summary.csv")).toEqual({
    [`'${FORMULA}`]: "done",
    gone: "done",
    "one-scan": "done",
    "two-scan": "done",
  });
  expect(existsSync(at("set/gone.no-report.txt"))).toBe(false);
});

test("other work stops the command before it changes anything", async () => {
  const refused = async (line, message) => {
    const before = await textAt("set/summary.csv");
    expectFailure(await roomwright(line), message);
    expect(await textAt("set/summary.csv")).toBe(before);
  };
  await refused(`reconstruct crashes loses ${FLAGS} --seed 1`, /other settings.*--overwrite/);
  await cp(new URL("../../../public/pack", import.meta.url), at("retrained"), { recursive: true });
  await put("retrained", {
    "pack.json": (await textAt("retrained/pack.json")).replace(/"name": "/, "$&Mine "),
  });
  await refused(`reconstruct ${GOOD} ${FLAGS} --pack retrained`, /another pack/);
  await utimes(at("two/scan/transforms.json"), 1, 1);
  await refused(`reconstruct ${GOOD} ${FLAGS}`, /two-scan holds .*files have changed/);
  await put("set/one-scan", { "scene.roomwright": "saved from the studio" });
  await refused(`reconstruct ${GOOD} ${FLAGS}`, /one-scan holds a result that has been changed/);
  await put("set", { "summary.csv": "My own figures" });
  await refused(`reconstruct ${GOOD} ${FLAGS}`, /summary\.csv already exists/);
  expect(await succeed(`reconstruct ${GOOD} ${FLAGS} --overwrite`)).toContain("already: 1 of 3");
});

test("tasks that run at once, two of them on the same share, fill one table", async () => {
  await put(".", { "all.txt": GOOD.replaceAll(" ", "\n") });
  const paths = "--truth set/{scene}/scene.glb --result set/{scene}/scene.roomwright";
  const task = (share) => succeed(`evaluate --list all.txt --out scores --share ${share} ${paths}`);
  await Promise.all(["1/2", "2/2", "2/2"].map(task));
  expect((await tableAt("scores/metrics.csv")).map((row) => [row.Scene, row.Status, row["CD (mm)"]])).toEqual(
    [
      ...[`'${FORMULA}`, "one-scan", "two-scan"].map((name) => [name, "done", "0.00"]),
      ["mean", "3 of 3", "0.00"],
    ],
  );
  expect(await readdir(at("scores"))).toEqual([FORMULA, "metrics.csv", "metrics.md", "one-scan", "two-scan"]);
});
