import { expect } from "@playwright/test";
import { measured } from "./support/colours.ts";
import { FIXTURES } from "./support/fixtures.ts";
import { test } from "./support/studio.ts";

test("a dropped folder runs, and its result outlasts a cancel and a failure", { tag: "@long" }, async ({
  studio,
  page,
}) => {
  await studio.open({ drawn: false });
  await studio.drop(FIXTURES.folder);
  await studio.finished();
  await expect(page.getByRole("banner")).toContainText("tiny room");
  await expect(studio.objects).toHaveText([/coffee table/]);
  await expect(page.getByRole("region", { name: "Your models" }).getByRole("listitem")).toHaveCount(0);
  const result = await studio.status.innerText();

  await test.step("the other preset is one click away, and cancelling it goes back", async () => {
    await studio.button("paper").click();
    await expect(studio.status).toHaveText("Generating shapes");
    await studio.button("Cancel").click();
    await expect(studio.status).toHaveText(result);
    await expect(studio.button("best")).toHaveAttribute("aria-pressed", "true");
  });

  await test.step("a capture that fails in mid-run names the file, and replaces nothing", async () => {
    await studio.drop(FIXTURES.damagedZip);
    await expect(studio.alert).toContainText(/images\/\d+\.png is a damaged/);
    await expect(studio.status).toHaveText(result);
    await expect(studio.button("Saved")).toBeVisible();
  });

  await test.step("other settings run, and both results stay", async () => {
    await page.getByRole("combobox", { name: "Fusion" }).selectOption("Anchor only");
    await page.getByLabel("Triangles").fill("300");
    await page.keyboard.press("Enter");
    await expect(studio.button("Cancel")).toBeVisible();
    await studio.finished();
    await studio.objects.click();
    const facts = await page.getByRole("region", { name: "Selection" }).textContent();
    expect(Number(facts.match(/Triangles(\d+)Measured/)?.[1])).toBeLessThanOrEqual(300);
    const runs = page.getByRole("region", { name: "Runs" }).getByRole("button", { name: /^\d/ });
    await expect(runs).toHaveText([/Sign consensus/, /Anchor only.*300 triangles/]);
    await runs.first().click();
    await expect(page.getByRole("combobox", { name: "Fusion" })).toHaveValue("consensus");
    await expect(page.getByLabel("Triangles")).toHaveValue("20000");
  });

  await test.step("the studio asks before it stops a run", async () => {
    await studio.button("paper").click();
    await studio.drop(FIXTURES.project);
    await expect(page.getByRole("dialog")).toContainText("stop the run");
    await studio.button("Keep my work").click();
    await studio.expectLeaveWarning();
  });
});

const real = process.env.E2E_CAPTURE;

test("a real capture, dropped, gives a measured object", async ({ studio }) => {
  test.skip(!real, "Set E2E_CAPTURE to the full path of a capture.");
  await studio.open();
  await studio.drop(real);
  await studio.finished();
  await studio.button("Measured or generated").click();
  await studio.expectPixels(measured).toBeGreaterThan(1000);
});
