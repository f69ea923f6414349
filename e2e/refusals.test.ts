import { mkdir, readFile, writeFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { FIXTURES } from "./support/fixtures.ts";
import { test } from "./support/studio.ts";

test("a bad drop gets a message, and the open project stays", async ({ studio }, info) => {
  await studio.open({ drawn: false });
  await studio.drop(FIXTURES.project);
  await expect(studio.objects).toHaveCount(2);
  for (const [name, bytes, message] of [
    ["notes & more.txt", "hello", "notes & more.txt holds no capture"],
    ["cut.zip", (await readFile(FIXTURES.zip)).subarray(0, 5000), "cut.zip is a damaged or incomplete zip"],
    ["cut.roomwright", (await readFile(FIXTURES.project)).subarray(0, 500), "The project is damaged"],
    ["empty", undefined, "holds no files"],
  ]) {
    const path = info.outputPath(name);
    await (bytes ? writeFile(path, bytes) : mkdir(path));
    await studio.drop(path);
    await expect(studio.alert).toContainText(message);
    await expect(studio.objects).toHaveCount(2);
  }
});

test("a browser without WebGPU is told what to do", async ({ page }) => {
  await page.addInitScript(() => delete Navigator.prototype.gpu);
  await page.goto("./");
  await page.getByText("This browser has no WebGPU").click();
  await expect(page.getByRole("button", { name: "Office" })).toContainText("Needs WebGPU");
  await expect(page.getByRole("main")).toContainText(/does not offer WebGPU.*Chrome or Edge/);
});

test("a browser without an adapter is told so", async ({ page }) => {
  await page.addInitScript(() => Object.assign(navigator.gpu, { requestAdapter: async () => null }));
  await page.goto("./");
  await expect(page.getByRole("main")).toContainText("found no graphics adapter");
});

for (const software of [true, false]) {
  test(`a ${software ? "software adapter gets a" : "hardware adapter gets no"} notice of slowness`, async ({
    studio,
    page,
  }) => {
    await page.addInitScript((isFallbackAdapter) => {
      Object.defineProperty(GPUAdapter.prototype, "info", { value: { vendor: "test", isFallbackAdapter } });
    }, software);
    await studio.open();
    await expect(page.getByRole("note").getByText("will be slow")).toHaveCount(Number(software));
  });
}
