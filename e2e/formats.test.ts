import { writeFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { FIXTURES } from "./support/fixtures.ts";
import { test } from "./support/studio.ts";

test("a video alone is told how to get poses, and a ScanNet++ scene gives its mesh's objects", async ({
  studio,
}, info) => {
  await studio.open({ drawn: false });
  await writeFile(info.outputPath("IMG_0042.MOV"), "a video");
  await studio.drop(info.outputPath("IMG_0042.MOV"));
  await expect(studio.alert).toContainText("no camera poses");

  await studio.drop(FIXTURES.scanNetPlusPlus);
  await expect(studio.objects).toHaveText([/crate/, /crate/]);
});
