import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { inFolder } from "../testing/capture-files.ts";
import * as sets from "../testing/room-files/data-sets.ts";
import { testRoom } from "../testing/room-files/test-room.ts";
import { openCapturePath } from "./open-capture-path.ts";

const room = testRoom(16);
const top = await mkdtemp(join(tmpdir(), "roomwright-"));
afterAll(() => rm(top, { recursive: true }));

test.each([
  ["room0", () => sets.niceSlam(room)],
  [
    "imap/00/traj_w_c.txt",
    () => ({ ...inFolder("imap/00", sets.vmap(room)), ...inFolder("habitat", sets.HABITAT) }),
  ],
  ["scan1", () => sets.dpRecon(room)],
  ["iphone", () => sets.scanNetPlusPlus(testRoom(256), "lz4")],
  ["test/000048", () => sets.bop(room)],
])("%s finds what its data set keeps beside it", async (scene, write) => {
  const folder = await mkdtemp(join(top, "set-"));
  for (const [path, content] of Object.entries(await write())) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
  const { truth, notes } = await openCapturePath(join(folder, scene));
  expect(truth).toBeTypeOf("function");
  expect(notes.join()).not.toMatch(/assumed/);
});
