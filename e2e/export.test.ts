import { readFile } from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { validateBytes } from "gltf-validator";
import { expectAccessible } from "./support/accessible.ts";
import { FIXTURES } from "./support/fixtures.ts";
import { test } from "./support/studio.ts";
import { unzip } from "./support/unzip.ts";

test("an object's physics is chosen, and the scene and the object are exported", async ({ studio, page }) => {
  const dialog = page.getByRole("dialog", { name: "Export" });
  await studio.open({ drawn: false });
  await studio.drop(FIXTURES.crates);

  await test.step("physics is estimated, and a mass that cannot be is not kept", async () => {
    await studio.objects.getByText("=1+1").click();
    await page.getByText("Physics", { exact: true }).click();
    await expect(page.getByText("It stands on the floor, and collides as 1 convex part.")).toBeVisible();
    const mass = page.getByLabel("Mass, kg");
    await expect(mass).toHaveAttribute("placeholder", "1.2 (estimated)");
    await mass.fill("-2");
    await mass.press("Enter");
    await expect(page.getByText("Not kept: give 0.001")).toBeVisible();
    await mass.fill("7.5");
    await mass.press("Enter");
    await expect(page.getByText("Not kept: give 0.001")).toBeHidden();
    await expectAccessible(page);
  });

  await test.step("the scene goes to MuJoCo with that mass, and without what is hidden", async () => {
    await studio.button("Export").click();
    await expect(dialog).toContainText("2 objects, without the 1 hidden");
    await dialog.getByRole("radio", { name: "MJCF" }).check();
    const files = await unzip(await studio.download("Download", dialog));
    expect(JSON.parse(new TextDecoder().decode(files["scene-mjcf/bodies.json"]))).toMatchObject([
      { name: '<a & "b">/../=1+1', mass: 7.5, fixed: false },
      { name: "lamp", fixed: true },
    ]);
    await expect(dialog.getByRole("status")).toContainText(
      "Fixed in place (has nothing under it): object 2.",
    );
    await expectAccessible(page);
  });

  await test.step("the selection is one file", async () => {
    await studio.button("Selection").click();
    await dialog.getByRole("radio", { name: "SPZ" }).check();
    const spz = await studio.download("Download", dialog);
    expect(spz).toMatch(/-object-1\.spz$/);
    expect(gunzipSync(await readFile(spz)).toString("latin1", 0, 4)).toBe("NGSP");
    await expect(dialog).toBeHidden();
  });

  const { issues } = await validateBytes(new Uint8Array(await readFile(await studio.export("GLB"))));
  expect(issues.numErrors).toBe(0);
  expect(Object.keys(await unzip(await studio.export("USDZ")))).toEqual([
    "scene.usda",
    "object-1.usda",
    "object-2.usda",
  ]);
});
