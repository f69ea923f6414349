import { expect } from "@playwright/test";
import sharp from "sharp";
import { test } from "./support/studio.ts";

/** 64 x 32: a red top left quarter on blue, and a tag that asks viewers to turn it. */
function turned(format, orientation) {
  const red = {
    input: { create: { width: 32, height: 16, channels: 3, background: "red" } },
    left: 0,
    top: 0,
  };
  return sharp({ create: { width: 64, height: 32, channels: 3, background: "blue" } })
    .composite([red])
    .withMetadata({ orientation })
    .toFormat(format)
    .toBuffer();
}

const decode = (page, bytes) =>
  page.evaluate(async (bytes) => [...(await decodeImage(Uint8Array.from(bytes), 2, 2))], [...bytes]);

test.beforeEach(({ page }) => page.goto("../harness/"));

test("colour is decoded on its stored pixel grid, whatever EXIF says", async ({ page }) => {
  for (const format of ["jpeg", "png", "webp"]) {
    for (const orientation of [3, 6]) {
      const rgba = await decode(page, await turned(format, orientation));
      expect(
        [0, 4, 8, 12].map((at) => rgba[at] > 128),
        `${format} ${orientation}`,
      ).toEqual([true, false, false, false]);
    }
  }
});

test("an image that is cut short is refused", async ({ page }) => {
  for (const format of ["jpeg", "png"]) {
    const bytes = await turned(format, 1);
    await expect(decode(page, bytes.subarray(0, bytes.length - 40)), format).rejects.toThrow(/decoded/);
  }
});
