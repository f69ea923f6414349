import { readFile } from "node:fs/promises";
import { WebIO } from "@gltf-transform/core";
import { expect } from "@playwright/test";
import { validateBytes } from "gltf-validator";
import { anchor, generated, helper, lit, measured } from "./support/colours.ts";
import { test } from "./support/studio.ts";

test("the sample room runs, is drawn, saves as a valid GLB, and reopens as a project", async ({
  studio,
  page,
}) => {
  await studio.open();
  await studio.button("Open the sample room").click();

  await test.step("objects appear while the run goes on", async () => {
    const waiting = page.getByLabel("Not generated yet");
    await expect(waiting.first()).toBeVisible({ timeout: 300_000 });
    await expect(studio.objects.filter({ hasNot: waiting }).first()).toBeVisible({ timeout: 300_000 });
    await expect(studio.button("Cancel")).toBeVisible();
    await studio.finished();
  });
  const names = await studio.objects.locator(".name").allInnerTexts();
  expect(names).toEqual(expect.arrayContaining(["sofa", "coffee table", "chair"]));
  await expect(page.getByRole("region", { name: "Left out" })).toHaveCount(0);

  await test.step("the viewport shows the objects and the chosen views", async () => {
    await studio.expectPixels(lit).toBeGreaterThan(100_000);
    for (const layer of ["Room", "Points", "Cameras"]) await studio.button(layer).click();
    await studio.expectPixels(lit).toBeLessThan(100_000);
    await studio.expectPixels(lit).toBeGreaterThan(15_000);
    await page.keyboard.press("m");
    await studio.expectPixels(measured).toBeGreaterThan(5000);
    await studio.expectPixels(generated).toBeGreaterThan(100);
    await studio.objects.getByText("coffee table").click();
    await studio.expectPixels(anchor).toBeGreaterThan(20);
    await studio.expectPixels(helper).toBeGreaterThan(20);
  });

  const glb = await readFile(await studio.export("GLB"));
  const { issues } = await validateBytes(new Uint8Array(glb));
  expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
  const nodes = (await new WebIO().readBinary(new Uint8Array(glb))).getRoot().listNodes();
  expect(nodes.map((node) => node.getName().replace(/^object-\d+-/, ""))).toEqual([...names, "room"]);
  for (const node of nodes)
    expect(
      node.getMesh().listPrimitives()[0].getMaterial().getBaseColorTexture(),
      node.getName(),
    ).not.toBeNull();

  await test.step("the project reopens in a new page and gives the same GLB", async () => {
    await expect(page.getByText("Unsaved")).toBeVisible();
    const project = await studio.download("Save project");
    await expect(page.getByText("Unsaved")).toBeHidden();
    await studio.open();
    await studio.drop(project);
    await expect(studio.objects.locator(".name")).toHaveText(names);
    await studio.expectPixels(lit).toBeGreaterThan(100_000);
    expect(glb.equals(await readFile(await studio.export("GLB")))).toBe(true);
  });
});
