// Times each feature of the built studio: node scripts/run.js bench/studio-features.ts FOLDER [SIZE ...]
// Run `npm run build` first. It shares FOLDER's rooms with bench/commands.ts.
import { resolve } from "node:path";
import { chromium, type Locator, type Page } from "@playwright/test";
import { launchOptions } from "../scripts/browser.js";
import { timeOnShowrooms } from "./showroom-table.ts";
import { slowHost } from "./studio/slow-host.ts";

const SITE = resolve(import.meta.dirname, "../dist/studio");

/** In order, each from the user's action to its outcome on the page. */
function featuresOf(page: Page, room: string): Record<string, () => Promise<unknown>> {
  const alert = page.getByRole("alert");
  const until = async (locator: Locator): Promise<void> => {
    await locator.or(alert).first().waitFor();
    if (await alert.isVisible()) throw new Error(await alert.innerText());
  };
  const button = (name: string): Locator => page.getByRole("button", { name, exact: true });
  const region = (name: string): Locator => page.getByRole("region", { name, exact: true });
  const tab = (name: string): Promise<void> => page.getByRole("tab", { name }).click();
  const finished = (): Promise<void> => until(page.getByText(/objects? in \d/));
  const download = (from: Locator): Promise<unknown> =>
    Promise.all([page.waitForEvent("download").then((file) => file.path()), from.click()]);
  const exportAs = async (format: string): Promise<void> => {
    await button("Export").click();
    await page.getByRole("radio", { name: format }).check();
    await download(button("Download"));
    await page.keyboard.press("Escape");
  };
  const colourBy = async (name: string): Promise<void> => {
    await page.getByRole("button", { name: /^Colour by/ }).click();
    await page.getByRole("menuitemradio", { name }).first().click();
  };
  return {
    async "First picture"() {
      await page.locator("input[webkitdirectory]").first().setInputFiles(resolve(room, "capture"));
      await until(page.locator("canvas[data-frames]"));
    },
    "The rest of the run": finished,
    async "Rename, and undo"() {
      await region("Objects").getByRole("button").first().click();
      await page.getByRole("textbox", { name: "Name" }).fill("renamed");
      await page.keyboard.press("Enter");
      await button("Undo: Rename").click();
    },
    async "Regenerate an object"() {
      await button("Regenerate").click();
      await until(region("Runs"));
    },
    async "Colour by residual"() {
      await colourBy("Depth residual");
      await page.getByText("Measuring…").waitFor({ state: "hidden" });
      await colourBy("Colour");
    },
    async "Compare, with scores"() {
      await button("Side by side").click();
      await until(page.getByRole("row", { name: "PSNR" }));
      await button("Side by side").click();
    },
    async "Replay a fusion"() {
      await tab("Fusion");
      await button("Replay the sampling").click();
      await until(page.getByRole("slider", { name: "Sampling step" }));
    },
    async "Move, and snap back"() {
      await tab("Layout");
      await page.getByRole("textbox", { name: "Y, m" }).fill("0.2");
      await page.keyboard.press("Enter");
      await until(page.getByText(/Displaced by/));
      await tab("Object");
    },
    "Save the project": () => download(button("Save project")),
    "Export GLB": () => exportAs("GLB"),
    "Export MJCF": () => exportAs("MJCF"),
    async "Reload, to the first frame"() {
      await page.reload();
      await finished();
      await until(page.locator('canvas[data-complete="true"]'));
    },
  };
}

await timeOnShowrooms(async function* (room) {
  const [host, browser] = [await slowHost(SITE), await chromium.launch(launchOptions())];
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, reducedMotion: "reduce" });
    page.setDefaultTimeout(Number(process.env.PATIENCE_SECONDS ?? 3600) * 1000);
    await page.goto(host.url, { waitUntil: "networkidle" });
    for (const [feature, act] of Object.entries(featuresOf(page, room))) {
      const start = performance.now();
      await act();
      yield [feature, `${((performance.now() - start) / 1000).toFixed(1)} s`];
    }
  } finally {
    await browser.close();
    host.close();
  }
});
