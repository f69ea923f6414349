import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { unzipSync } from "fflate";
import { expectAccessible } from "./support/accessible.ts";
import { FIXTURES } from "./support/fixtures.ts";
import { test } from "./support/studio.ts";

const SLOW = { timeout: 300_000 };
const clay = ([red, green, blue]) =>
  red > 110 && red < 225 && blue - red > 2 && blue - red < 12 && green >= red;
const anchorOrange = ([red, green, blue]) => red > 170 && red > 1.6 * green && green > 2.5 * blue;
const helperGreen = ([red, green, blue]) => green > red + 25 && green > blue + 8;

test("an object's fusion is replayed, scrubbed, sliced and opened cell by cell", async ({ studio, page }) => {
  const section = (name) => page.getByRole("region", { name, exact: true });
  const scrubber = page.getByRole("slider", { name: "Sampling step" });
  await studio.open();
  await studio.drop(FIXTURES.zip);
  await studio.finished();
  for (const key of "rpc") await page.keyboard.press(key);
  await page.getByRole("tab", { name: "Fusion" }).click();
  await section("Fusion").getByRole("button", { name: "coffee table" }).click();

  await test.step("a replay is cancelled, and then made", async () => {
    await expect(page.getByRole("img", { name: "Share kept, by step" })).toBeVisible();
    await studio.button("Replay the sampling").click();
    await studio.button("Cancel the replay").click();
    await studio.button("Replay the sampling").click();
    await expect(page.getByRole("status", { name: "Replay" })).toHaveText(/stage|alone/, SLOW);
    await expect(scrubber).toHaveAttribute("aria-valuetext", "Stage 2, step 10 of 10, all frames", SLOW);
    await expect(page.getByText("other votes than the run")).toBeHidden();
    await expect(page.getByText("Early stop")).toHaveCount(2);
  });

  await test.step("the observed region, a ghost and a slice are drawn", async () => {
    const map = section("Heat map").getByRole("combobox", { name: "Map" });
    await scrubber.fill("7");
    await expect(scrubber).toHaveAttribute("aria-valuetext", /Stage 1, step 8 of 10, \d views/);
    await map.selectOption("Observed region");
    await studio.expectPixels(anchorOrange).toBeGreaterThan(8000);
    await map.selectOption("None");
    await studio.expectPixels(anchorOrange).toBeLessThan(3000);
    await studio.button("Helper 2").click();
    await studio.expectPixels(helperGreen).toBeGreaterThan(1000);
    await studio.button("Helper 2").click();
    await studio.expectPixels(helperGreen).toBeLessThan(100);
  });

  await test.step("a click opens the vote in a cell", async () => {
    const surface = await studio.pixels(clay);
    const { x, y } = surface[Math.floor(surface.length / 3)];
    await page.mouse.click(x, y);
    await expect(section("Cell").getByRole("listitem").first()).toContainText(/Saw.*% kept/);
    await section("Heat map").getByRole("combobox", { name: "Map" }).selectOption("Who was rejected");
    await section("Heat map").getByRole("button", { name: "Y", exact: true }).click();
    await studio.button("Go to the hottest cell").click();
    const ballot = page.getByRole("table", { name: "Velocities in stage 1, step 8" });
    await expect(ballot.locator("s").first()).toBeVisible();
    // The summary is from the trace and the table from the engine, and they tell of the same votes.
    await expect(async () => {
      const kept = (await section("Cell").getByText("% kept").allInnerTexts()).map((text) =>
        Number.parseInt(text, 10),
      );
      const rejected = kept.reduce((sum, share) => sum + Math.round(((100 - share) * 8) / 100), 0);
      expect(await ballot.locator("s").count()).toBe(rejected);
    }).toPass();
    await expectAccessible(page);
  });

  await test.step("the numbers are saved, and one click reruns it under paper", async () => {
    const files = unzipSync(await readFile(await studio.download("Save NPZ")), {
      filter: ({ name }) => name.startsWith("stage1_v"),
    });
    expect(Object.keys(files)).toEqual(["stage1_velocities.npy", "stage1_votes.npy"]);
    await studio.button("Rerun under paper").click();
    await expect(page.getByText("Under paper: 50 steps, 30 of them fused")).toBeVisible(SLOW);
    // Its replay starts by itself.
    await studio.button("Cancel the replay").click();
  });
});
