import { expect } from "@playwright/test";
import { expectAccessible } from "./support/accessible.ts";
import { lit } from "./support/colours.ts";
import { FIXTURES } from "./support/fixtures.ts";
import { test } from "./support/studio.ts";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

/** The near end of the ramp of distances. */
const near = ([red, green, blue]) => green > 200 && red - green < 16 && green > blue + 30;

test("an object is edited, measured, regenerated and compared, and every step can be undone", async ({
  studio,
  page,
}) => {
  await studio.open();
  await studio.drop(FIXTURES.zip);
  await studio.finished();
  for (const key of "RPC") await page.keyboard.press(key.toLowerCase());
  await studio.objects.first().dblclick();
  await studio.expectPixels(lit).toBeGreaterThan(15_000);

  await test.step("rename, hide, delete", async () => {
    await page.keyboard.press("F2");
    await expect(page.getByRole("textbox", { name: "Name" })).toBeFocused();
    await page.keyboard.type("<b>desk</b>\n");
    await expect(studio.objects).toContainText(["<b>desk</b>"]);
    await page.keyboard.press("h");
    await studio.expectPixels(lit).toBeLessThan(3000);
    await page.keyboard.press("Delete");
    await expect(studio.button("Restore <b>desk</b>")).toBeVisible();
    await studio.button("Undo: Delete").click();
    await studio.button("Undo: Hide").click();
    await studio.expectPixels(lit).toBeGreaterThan(15_000);
  });

  await test.step("measure", async () => {
    const top = await studio.pixels(lit);
    const row = top.filter(({ y }) => y === top[Math.floor(top.length / 3)].y);
    await studio.button("Measure").click();
    for (const { x, y } of [row[8], row.at(-8)]) await page.mouse.click(x, y);
    await page.keyboard.press("Escape");
    const [, length, unit] = (await page.locator(".ruler-mark:not(:empty)").innerText()).match(/(.+) (c?m)/);
    const metres = unit === "m" ? Number(length) : length / 100;
    expect([metres > 0.3, metres < 1.4], `${metres} m`).toEqual([true, true]);
  });

  await test.step("regenerate, and copy the command", async () => {
    await studio.button("Regenerate").click();
    await expect(page.getByRole("region", { name: "Runs" }).getByRole("listitem")).toHaveCount(2, {
      timeout: 300_000,
    });
    await expect(studio.objects).toContainText(["<b>desk</b>"]);
    await studio.button("Copy as a command").click();
    await expect
      .poll(() => page.evaluate(() => navigator.clipboard.readText()))
      .toMatch(/^roomwright reconstruct zipped.* .*seed.*1/);
  });

  await test.step("compare the two against a truth", async () => {
    await studio.button("Compare with run 1").click();
    await studio.pick("Truth file", FIXTURES.truth);
    const scores = page.getByRole("row", { name: "CD (mm)" }).getByRole("cell");
    await expect(scores).toHaveCount(2, { timeout: 120_000 });
    for (const millimetres of await scores.allInnerTexts()) expect(Number(millimetres)).toBeLessThan(40);
    await expect(page.getByRole("row", { name: /Object \d+ seed/ })).toBeVisible();
    await studio.expectPixels(near).toBeGreaterThan(2000);
    await studio.expectRest();

    await expectAccessible(page);
  });

  await studio.button("Undo: Run").click();
  await expect(page.getByRole("region", { name: "Runs" })).toHaveCount(0);
  await page.keyboard.press("Control+Shift+z");
  await expect(page.getByRole("region", { name: "Runs" })).toBeVisible();
});
