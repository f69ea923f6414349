import { expect } from "@playwright/test";
import { mean } from "d3-array";
import { anchor, helper, lit, measured, PAINT, shows, tinted } from "./support/colours.ts";
import { FIXTURES } from "./support/fixtures.ts";
import { test } from "./support/studio.ts";

test("a project can be looked through, and the viewport rests when nothing changes", async ({
  studio,
  page,
}) => {
  await studio.open();
  await studio.pick("Open zip or project", FIXTURES.project);
  await expect(page.getByRole("banner")).toContainText("Café <room>");
  await expect(page.getByRole("region", { name: "Left out" })).toContainText("No frame measured its depth.");
  await expect(page.getByRole("region", { name: "Capture" })).toContainText("1 frame had no pose.");
  await expect(studio.button("best")).toBeDisabled();

  await test.step("a click selects an object and shows its views; a click on nothing clears", async () => {
    await page.keyboard.press("m");
    await studio.expectPixels(measured).toBeGreaterThan(200);
    const stool = (await studio.pixels(measured)).sort((a, b) => b.x - a.x)[150];
    await page.mouse.click(stool.x, stool.y);
    await expect(page.getByRole("region", { name: "Selection" })).toContainText("stool");
    await studio.expectPixels(anchor).toBeGreaterThan(20);
    await studio.expectPixels(helper).toBeGreaterThan(20);
    await page.mouse.click(320, 540);
    await studio.expectPixels(helper).toBe(0);
  });

  await test.step("framing brings the selection closer", async () => {
    const before = (await studio.pixels(measured)).length;
    await studio.objects.getByText("Object 300").click();
    await studio.button("Frame").click();
    await studio.expectPixels(measured).toBeGreaterThan(before * 1.5);
    await page.keyboard.press("Escape");
  });

  await test.step("a drag orbits", async () => {
    const before = (await studio.pixels(measured)).length;
    await page.mouse.move(400, 560);
    await page.mouse.down();
    await page.mouse.move(480, 560, { steps: 2 });
    await page.mouse.up();
    await studio.expectPixels(measured).not.toBe(before);
  });

  await test.step("layers hide, and then nothing is drawn", async () => {
    for (const layer of ["Objects", "Room", "Points", "Cameras"]) await studio.button(layer).click();
    await studio.expectPixels(lit).toBe(0);
    await studio.expectRest();
  });
});

test("a texture keeps its colours and its way up, and the room hides nothing", async ({ studio, page }) => {
  await studio.open();
  await studio.drop(FIXTURES.painted);
  const centreOf = async (colour) => {
    await studio.expectPixels(shows(colour)).toBeGreaterThan(1000);
    const pixels = await studio.pixels(shows(colour));
    return { x: mean(pixels, ({ x }) => x), y: mean(pixels, ({ y }) => y) };
  };
  const topLeft = await centreOf(PAINT.topLeft);
  expect((await centreOf(PAINT.topRight)).x).toBeGreaterThan(topLeft.x + 20);
  expect((await centreOf(PAINT.bottomLeft)).y).toBeGreaterThan(topLeft.y + 20);
  await studio.expectPixels(tinted(PAINT.farWall)).toBeGreaterThan(1000);
  await studio.expectPixels(tinted(PAINT.nearWall)).toBe(0);

  await test.step("the room's points show only while the room is hidden", async () => {
    await studio.expectPixels(tinted(PAINT.point)).toBe(0);
    await page.keyboard.press("r");
    await studio.expectPixels(tinted(PAINT.farWall)).toBe(0);
    await studio.expectPixels(tinted(PAINT.point)).toBeGreaterThan(0);
  });
});
