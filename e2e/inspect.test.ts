import { expect } from "@playwright/test";
import { expectAccessible } from "./support/accessible.ts";
import { FIXTURES } from "./support/fixtures.ts";
import { test } from "./support/studio.ts";

const anchorOrange = ([red, green, blue]) => red > 120 && red > 1.5 * green && green > 1.5 * blue;
const handleGreen = ([red, green, blue]) => green > 200 && red < 60 && blue < 60;
const penetrationRed = ([red, green, blue]) => red > 200 && green < 110 && blue > 45 && blue < 150;

test("views are banned and run again, and an object snaps back, is locked, and replays from its project", {
  tag: "@long",
}, async ({ studio, page }) => {
  const region = (name) => page.getByRole("region", { name, exact: true });
  const chosen = page.getByRole("list", { name: "Chosen views" }).getByRole("listitem");
  const outcome = page.getByRole("status", { name: "Outcome" });
  const height = page.getByRole("textbox", { name: "Y, m" });
  const iteration = page.getByRole("slider", { name: "Iteration" });
  const matched = async () =>
    Number.parseFloat(await region("Frame").getByRole("definition").nth(1).innerText());
  const sunk = async () => {
    const rows = await region("Penetrations").getByRole("button").allInnerTexts();
    return Number(/coffee table in the floor\s+([\d.]+) mm/.exec(rows.join())?.[1] ?? 0);
  };
  const enter = async (field, value) => {
    await field.fill(String(value));
    await field.press("Enter");
  };
  await studio.open();
  await studio.drop(FIXTURES.zip);
  await studio.finished();
  for (const key of "rpc") await page.keyboard.press(key);
  await studio.objects.first().dblclick();

  await test.step("ban the anchor, pin a frame, and run again", async () => {
    await page.getByRole("tab", { name: "Views" }).click();
    await expect(chosen).toHaveCount(4);
    await studio.expectPixels(anchorOrange).toBeGreaterThan(3000);
    const anchor = await chosen.first().getByRole("button").first().getAttribute("aria-label");
    await chosen
      .first()
      .getByRole("button", { name: /^Options/ })
      .click();
    await page.getByRole("menuitem", { name: "Ban" }).click();
    await expect(studio.button(anchor)).toHaveCount(0);
    await region("Other frames")
      .getByRole("listitem")
      .filter({ hasNot: page.getByLabel("Banned") })
      .last()
      .getByRole("button", { name: /^Options/ })
      .click();
    await page.getByRole("menuitem", { name: "Pin", exact: true }).click();
    await expect(chosen.nth(1).getByLabel("Pinned")).toBeVisible();
    await expectAccessible(page);
    const tried = await chosen.allInnerTexts();
    await studio.button("Run again").click();
    await expect(studio.button("Undo: Run")).toBeEnabled();
    expect(await chosen.allInnerTexts()).toEqual(tried);
    await expect(region("Other frames").getByLabel("Banned")).toHaveCount(1);
  });

  let home = 0;
  await test.step("lift it by its handle, and watch it snap back", async () => {
    await page.getByRole("tab", { name: "Layout" }).click();
    await expect(outcome).toContainText("It moved no object");
    await expect.poll(matched).toBeGreaterThan(60);
    home = Number(await height.inputValue());
    await studio.expectPixels(handleGreen).toBeGreaterThan(20);
    const [tip] = (await studio.pixels(handleGreen)).slice(10);
    await page.mouse.move(tip.x, tip.y);
    await page.mouse.down();
    await page.mouse.move(tip.x, tip.y - 80, { steps: 2 });
    await expect.poll(async () => Number(await height.inputValue())).toBeGreaterThan(home + 0.1);
    await page.mouse.up();
    await expect(outcome).toContainText(/Displaced by \d+ mm, it came back to within \d\.\d mm/);
    await expect.poll(async () => Math.abs((await height.inputValue()) - home)).toBeLessThan(0.01);
    await expect(region("Loss")).toContainText("Empty space");
    await iteration.fill("0");
    await expect.poll(matched).toBeLessThan(20);
    await studio.button("Enlarge").click();
    await expect(page.getByRole("dialog").getByRole("img")).toHaveCount(4);
    await studio.button("Close").click();
    await iteration.press("End");
    await expectAccessible(page);
  });

  await test.step("locked, it stays in the floor until that is undone", async () => {
    await studio.button("Lock").click();
    await enter(height, (home - 0.08).toFixed(3));
    await expect.poll(sunk).toBeGreaterThan(70);
    expect(await sunk()).toBeLessThan(95);
    await studio.expectPixels(penetrationRed).toBeGreaterThan(50);
    await expect(studio.button("Snap back")).toBeDisabled();
    for (const step of ["Move", "Lock"]) await studio.button(`Undo: ${step}`).click();
    await expect.poll(sunk).toBeLessThan(15);
    await expect(studio.button("Undo: Move and snap back")).toBeEnabled();
  });

  const project = await studio.download("Save project");

  await test.step("a model of the user's is placed, and Adam's curves are live", async () => {
    await studio.drop(FIXTURES.splats);
    await region("Your models")
      .getByRole("button", { name: /^Place/ })
      .click();
    await expect(outcome).toContainText("It moved 1 of 1 object");
    await page.addStyleTag({ content: ".viewport { display: none }" });
    await region("Weights").getByLabel("Method").selectOption("adam");
    await expect(
      region("Loss")
        .getByRole("listitem")
        .filter({ hasText: /^Mask\s*\d/ }),
    ).toBeVisible();
    await studio.button("Cancel").click();
  });

  await test.step("the project has no frames, and still replays, moves and shows penetrations", async () => {
    await studio.drop(project);
    await page.getByRole("tab", { name: "Layout" }).click();
    await expect(region("Frame")).toContainText("need the capture");
    await studio.objects.first().click();
    await iteration.fill("0");
    await expect.poll(async () => Number(await height.inputValue())).toBeGreaterThan(home + 0.1);
    await enter(height, (home - 0.05).toFixed(3));
    await expect.poll(sunk).toBeGreaterThan(40);
    await page.getByRole("tab", { name: "Views" }).click();
    await expect(chosen).toHaveCount(4);
    await expect(region("Views")).toContainText("Open its capture");
  });
});
