import { execFileSync } from "node:child_process";
import { expect } from "@playwright/test";
import { ROOT } from "./support/fixtures.ts";
import { test } from "./support/studio.ts";

test(
  "the studio asks for what a capture lacks, estimates its depth, and takes the user's options",
  { tag: "@long" },
  async ({ studio, page }, info) => {
    execFileSync(
      process.execPath,
      ["scripts/run.js", "e2e/support/write-asking-fixtures.ts", info.outputDir],
      {
        cwd: ROOT,
        stdio: "pipe",
      },
    );
    let downloads = 0;
    await page.context().route("https://huggingface.co/**", (route) => {
      downloads++;
      return route.fulfill({ path: info.outputPath("model.onnx") });
    });
    const dialog = page.getByRole("dialog");
    const summary = page.getByRole("region", { name: "Capture" });
    await studio.open({ drawn: false });
    await studio.drop(info.outputPath("scans"));

    await dialog.getByRole("combobox", { name: "Capture" }).selectOption("study");
    await studio.button("Open").click();
    for (const [name, value] of Object.entries({ fx: 130.3, fy: 130.3, cx: 99.5, cy: 74.5 }))
      await dialog.getByLabel(name).fill(`${value}`);
    await studio.button("Open").click();
    await dialog.getByRole("combobox", { name: "Depth model" }).selectOption("depth-anything-v2");
    expect(downloads).toBe(0);
    await studio.button("Open").click();
    await expect(summary).toContainText(/200x150, estimated.*Up\+Z.*estimated by Depth Anything/);
    await expect(page.getByRole("banner")).toContainText("study");

    await studio.button("Capture options").click();
    await expect(dialog.getByLabel("fx")).toHaveValue("130.3");
    await dialog.getByLabel("Measures now").fill("0.75");
    await studio.button("Apply and run").click();
    await expect(dialog.getByRole("alert")).toContainText("both lengths");
    await dialog.getByLabel("Is really").fill("1.5");
    await studio.button("Start from the whole scene").click();
    await studio.button("Apply and run").click();
    await expect(summary).toContainText("Pose scalex 2");
    expect(downloads).toBe(1);
  },
);
