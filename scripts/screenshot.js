// Takes the pictures of the docs, which scripts/shots.js lists, from the built studio.
import { mkdir } from "node:fs/promises";
import { join, resolve } from "node:path";
import { chromium } from "@playwright/test";
import { Argument, program } from "commander";
import sharp from "sharp";
import { preview } from "vite";
import { launchOptions } from "./browser.js";
import { ROOT } from "./command.js";
import { SHOTS } from "./shots.js";

const WINDOW = { viewport: { width: 1440, height: 860 }, colorScheme: "dark", reducedMotion: "reduce" };
const REST_MILLISECONDS = 1000;

program
  .description("Takes the pictures of the docs from the built studio (npm run build).")
  .addArgument(new Argument("[names...]", "which to take (default: all)").choices(Object.keys(SHOTS)))
  .option(
    "--project <files...>",
    "open this project, with its capture, in place of the site's finished sample",
  )
  .option("--out <folder>", "where to write them", join(ROOT, "docs"))
  .option("--site <folder>", "the built studio", join(ROOT, "dist/studio"))
  .parse();
const names = program.args.length > 0 ? program.args : Object.keys(SHOTS);
const { project, out, site } = program.opts();

/** What a shot's steps are given. */
function handsOn(page, url) {
  const alert = page.getByRole("alert");
  const waitFor = async (locator) => {
    await locator.or(alert).first().waitFor();
    if (await alert.isVisible()) throw new Error(await alert.innerText());
  };
  const button = (name) => page.getByRole("button", { name, exact: true });
  return {
    page,
    waitFor,
    button,
    tab: (name) => page.getByRole("tab", { name }).click(),
    select: (name) => page.getByRole("region", { name: "Objects" }).getByText(name, { exact: true }).click(),
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    start: () => page.goto(url),
    async open() {
      await page.goto(project ? url : `${url}?sample=living`);
      if (project) await page.locator("input[accept]").first().setInputFiles(project);
      await waitFor(page.getByText(/objects? in/));
      // The sample's records follow its first picture.
      if (!project)
        await waitFor(
          page.getByRole("region", { name: "Runs", includeHidden: true }).or(button("Inspector")),
        );
    },
  };
}

/** The page, once nothing is pointed at or being drawn, and two pictures in a row are the same. */
async function stillPicture(page) {
  await page.addStyleTag({ content: ".tooltip, .notice:not(.error) { display: none }" });
  await page.mouse.move(0, 0);
  await page.evaluate(() => document.activeElement?.blur());
  let [before, now] = [];
  while (!before?.equals(now) || (await page.locator("canvas[data-complete=false]:visible").count()) > 0) {
    await page.waitForTimeout(REST_MILLISECONDS);
    [before, now] = [now, await page.screenshot()];
  }
  return now;
}

await mkdir(out, { recursive: true });
const server = await preview({ root: ROOT, build: { outDir: resolve(site) }, preview: { port: 0 } });
const browser = await chromium.launch(launchOptions());
try {
  for (const name of names) {
    const { steps, window, jpeg } = SHOTS[name];
    const page = await browser.newPage({ ...WINDOW, ...window });
    page.setDefaultTimeout(20 * 60_000);
    // The page draws more roughly on a software adapter, and the picture should show what a GPU does.
    await page.addInitScript(() =>
      Object.defineProperty(GPUAdapter.prototype, "info", { value: { vendor: "screenshot" } }),
    );
    await page.addInitScript(() =>
      localStorage.setItem("roomwright-tour", JSON.stringify({ state: { seen: true }, version: 0 })),
    );
    await steps(handsOn(page, server.resolvedUrls.local[0]));
    const path = join(out, `${name}.${jpeg ? "jpg" : "png"}`);
    const picture = sharp(await stillPicture(page));
    if (jpeg) picture.jpeg({ quality: 88, chromaSubsampling: "4:4:4", mozjpeg: true });
    else picture.png({ compressionLevel: 9, adaptiveFiltering: true, palette: false });
    await picture.toFile(path);
    await page.close();
    console.log(path);
  }
} finally {
  await browser.close();
  await server.close();
}
