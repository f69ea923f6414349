// Photographs the built studio with a finished run on view.

import { chromium } from "@playwright/test";
import { program } from "commander";
import sharp from "sharp";
import { preview } from "vite";
import { launchOptions } from "./browser.js";
import { ROOT } from "./command.js";

program
  .description("Photographs the built studio (npm run build) with the sample room, which it runs first.")
  .argument("[png]", "where to write the picture", "docs/studio.png")
  .option("--project <file>", "show this project, in place of the sample room")
  .option("--select <name>", "an object to select")
  .option("--keys <letters>", "shortcuts to press, such as mf", "")
  .option("--light", "use the light theme")
  .parse();
const [path] = program.processedArgs;
const { project, select, keys, light } = program.opts();

const server = await preview({ root: ROOT, preview: { port: 0 } });
const browser = await chromium.launch(launchOptions());
try {
  const page = await browser.newPage({
    viewport: { width: 1440, height: 860 },
    colorScheme: light ? "light" : "dark",
  });
  page.setDefaultTimeout(20 * 60_000);
  const waitFor = async (locator) => {
    const alert = page.getByRole("alert");
    await locator.or(alert).first().waitFor();
    if (await alert.isVisible()) throw new Error(await alert.innerText());
  };
  // The studio draws more roughly on a software adapter, and the picture should show what a GPU does.
  await page.addInitScript(() =>
    Object.defineProperty(GPUAdapter.prototype, "info", { value: { vendor: "screenshot" } }),
  );
  await page.goto(server.resolvedUrls.local[0]);
  if (project) await page.locator("input[accept]").setInputFiles(project);
  else {
    // A viewport that followed every step would take the run's processor.
    const hidden = await page.addStyleTag({ content: ".viewport { display: none }" });
    await page.getByRole("button", { name: "Open the sample room" }).click();
    await waitFor(page.getByText(/objects? in/));
    await hidden.evaluate((style) => style.remove());
  }
  await waitFor(page.locator("canvas[data-frames]"));
  if (select) await page.getByRole("region", { name: "Objects" }).getByText(select, { exact: true }).click();
  await page.getByRole("heading", { name: "Roomwright" }).click();
  for (const key of keys) await page.keyboard.press(key);
  // The picture is ready when two in a row are the same.
  let [before, now] = [undefined, await page.screenshot()];
  while (!before?.equals(now)) {
    await page.waitForTimeout(2000);
    [before, now] = [now, await page.screenshot()];
  }
  await sharp(now).png({ compressionLevel: 9, adaptiveFiltering: true, palette: false }).toFile(path);
  console.log((await page.getByRole("contentinfo").innerText()).replace(/\s+/g, " "));
} finally {
  await browser.close();
  await server.close();
}
