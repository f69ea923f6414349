import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { beforeAll, expect, test } from "vitest";
import { nativeFiles } from "../testing/capture-files.ts";
import { at, expectFailure, put, roomwright } from "../testing/command.ts";
import { putCrateModel, putCrates } from "../testing/command-inputs.ts";
import { picturesOf } from "../testing/depth-networks.ts";
import { furnishedImages } from "../testing/furnished-capture.ts";
import { scope } from "../testing/gpu.ts";

beforeAll(async () => {
  await put("tiny", nativeFiles(2));
  await put("damaged", { ...nativeFiles(6), "depth/5.png": "" });
  await put("pictures", await picturesOf(await furnishedImages(scope, 4, 40)));
  await put(".", { "broken.js": "export default () => missing();", "empty.txt": "# none\n" });
  await putCrateModel("models");
  await putCrates("crate");
});

test("--help lists the commands", async () => {
  expect(await roomwright(["--help"])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/reconstruct.*convert/s),
  });
});

test.each([
  [["convert", "tiny"], /--out/],
  [["convert", "no\nwhere", "--out", "failed/a"], /no where does not exist/],
  [["convert", "damaged", "--out", "failed/a"], /depth\/5\.png is empty/],
  [["convert", "tiny", "--out", "tiny/transforms.json"], /not a folder/],
  [["convert", "tiny", "--out", "tiny"], /transforms\.json already exists/],
  [["reconstruct", "tiny", "--out", "failed/a", "--seed", "1.5"], /whole number/],
  [["reconstruct", "tiny", "--out", "failed/a", "--preset", "fast"], /best, paper/],
  [["reconstruct", "tiny", "--out", "failed/a", "--pack", "tiny"], /pack\.json/],
  [["evaluate", "tiny", "--out", "failed/a"], /too few frames/],
  [["explore", "room:1", "--out", "failed/a", "--size", "9000x100"], /from 32x18 to 1920x1440/],
  [["explore", "room:1", "--out", "failed/a", "--start", "1,,2"], /three numbers/],
  [["explore", "tiny", "--out", "failed/a", "--drive", "1"], /--drive does not apply to tiny/],
  [["explore", "nowhere.glb", "--out", "failed/a"], /nowhere\.glb does not exist/],
  [["explore", "models/box.obj", "--out", "failed/a"], /700 x 600 x 500 m.*unit/],
  [
    ["evaluate", "tiny", "--out", "failed/a", "--truth", "tiny/transforms.json"],
    /transforms\.json cannot be read as a GLB/,
  ],
  [["evaluate", "tiny", "--out", "failed/a", "--ablate", "--preset", "best"], /cannot be used with/],
  [["align", "crate", "models", "--out", "failed/a"], /box\.obj is named for no instance.*1 \(crate\)/],
  [["align", "crate", "models", "--out", "failed/a", "--assign", "bxo=1"], /bxo, which is none of box\.obj/],
  [["evaluate", "tiny", "--out", "failed/a", "--ablate", "--tables", "2,7"], /no table 7/],
  [["align", "crate", "gone.glb", "--out", "failed/a"], /gone\.glb does not exist/],
  [["reconstruct", "tiny", "--out", "failed/a", "--crop", "0,0,0,1,0,1"], /lowest corner/],
  [["convert", "tiny", "--out", "failed/a", "--intrinsics", "500,500,,240"], /four numbers/],
  [["reconstruct", "pictures", "--out", "failed/a"], /no depth.*--depth-model moge-2/],
  [["reconstruct", "damaged", "--out", "failed/a"], /depth\/5\.png is empty/],
  [["reconstruct", "--out", "failed/a"], /Give a capture/],
  [["reconstruct", "--list", "empty.txt", "--out", "failed/a"], /empty\.txt lists no capture/],
  [["reconstruct", "sample:attic", "--out", "failed/a"], /samples are living/],
  [["reconstruct", "tiny", "--out", "failed/a", "--share", "3/2"], /as 3\/8/],
  [["reconstruct", "tiny", "--out", "failed/a", "--settings", "empty.txt"], /neither a project nor a report/],
  [
    ["reconstruct", "tiny", "--out", "failed/a", "--extension", "broken.js"],
    /broken\.js cannot be used: missing/,
  ],
  [["evaluate", "tiny", "crate", "--out", "failed/a", "--truth", "one.glb"], /own --truth/],
  [["reconstruct", "sample:living", "--out", "failed/a", "--masks", "tiny"], /is rendered/],
  [["reconstrcut", "tiny"], /Did you mean reconstruct/],
])("%j fails in one line and leaves nothing", async (args, message) => {
  expectFailure(await roomwright(args), message);
  expect(existsSync(at("failed"))).toBe(false);
});

test.skipIf(process.platform === "win32")("Ctrl-C cancels, and an earlier result stays", async () => {
  await put("kept", { "scene.glb": "earlier" });
  const run = await roomwright(["reconstruct", "crate", "--out", "kept", "--overwrite"], {
    onOutput: (child) => child.kill("SIGINT"),
  });
  expectFailure(run, /Cancelled/, 130);
  expect(await readdir(at("kept"))).toEqual(["scene.glb"]);
  expect(await readFile(at("kept/scene.glb"), "utf8")).toBe("earlier");
});
