// Photographs the built studio with a project open.

import { chromium } from "@playwright/test";
import { program } from "commander";
import { preview } from "vite";
import { launchOptions } from "./browser.js";
import { ROOT } from "./command.js";

program
  .description("Photographs the built studio (npm run build) with a project open.")
  .argument("<project>", "a project file")
  .argument("[png]", "where to write the picture", "docs/studio.png")
  .option("--select <name>", "an object to select")
  .option("--keys <letters>", "shortcuts to press, such as mf", "")
  .option("--light", "use the light theme")
  .parse();
const [project, path] = program.processedArgs;
const { select, keys, light } = program.opts();

const server = await preview({ root: ROOT, preview: { port: 0 } });
const browser = await chromium.launch(launchOptions());
try {
  const page = await browser.newPage({
    viewport: { width: 1440, height: 860 },
    colorScheme: light ? "light" : "dark",
  });
  page.setDefaultTimeout(120_000);
  // The studio draws more roughly on a software adapter, and the picture should show what a GPU does.
  await page.addInitScript(() =>
    Object.defineProperty(GPUAdapter.prototype, "info", { value: { vendor: "screenshot" } }),
  );
  await page.goto(server.resolvedUrls.local[0]);
  await page.locator("input[accept]").setInputFiles(project);
  const [drawn, alert] = [page.locator("canvas[data-frames]"), page.getByRole("alert")];
  await drawn.or(alert).waitFor();
  if (await alert.isVisible()) throw new Error(await alert.innerText());
  if (select) await page.getByRole("region", { name: "Objects" }).getByText(select, { exact: true }).click();
  await page.getByRole("heading", { name: "Roomwright" }).click();
  for (const key of keys) await page.keyboard.press(key);
  // The picture is ready when two in a row are the same.
  for (let before, now; !before?.equals(now); ) {
    await page.waitForTimeout(1000);
    [before, now] = [now, await page.screenshot({ path })];
  }
} finally {
  await browser.close();
  await server.close();
}
