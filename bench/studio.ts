// The built site's own figures: node scripts/run.js bench/studio.ts [--trace FILE] [load] [run] [memory]
// Run `npm run build` first. docs/site.md gives the method.
import { existsSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { type Browser, chromium, type Page } from "@playwright/test";
import { rollup, sum } from "d3-array";
import { launchOptions } from "../scripts/browser.js";
import { mainThreadTasks } from "./studio/main-thread-tasks.ts";
import { countGpuBytes, type Memory, measureMemory } from "./studio/memory.ts";
import { type Host, slowHost } from "./studio/slow-host.ts";
import { tinyZip } from "./studio/tiny-zip.ts";

const SITE = resolve(import.meta.dirname, "../dist/studio");
const LINE = { bitsPerSecond: 20e6, roundTripMilliseconds: 20 };
const IDLE_MILLISECONDS = 3000;
const CAPTURES = 10;
const DRAWN = 'canvas[data-complete="true"]';

const PARTS = { load, run, memory };
const { values, positionals } = parseArgs({ options: { trace: { type: "string" } }, allowPositionals: true });
const unknown = positionals.find((name) => !(name in PARTS));
if (unknown)
  throw new Error(`There is no part "${unknown}". The parts are ${Object.keys(PARTS).join(", ")}.`);
if (!existsSync(SITE) || !readdirSync(`${SITE}/assets`).some((name) => name.endsWith(".roomwright")))
  throw new Error("The site is not built with its finished sample. Run: npm run build");

for (const [name, part] of Object.entries(PARTS))
  if (positionals.length === 0 || positionals.includes(name)) await part();

function report(what: string, figure: string, target = ""): void {
  console.log(`${what.padEnd(58)}${figure}${target && `  (target: ${target})`}`);
}

/** Each visit has a browser of its own, so that no file or compiled shader is cached. */
async function visit(host: Host, use: (page: Page, browser: Browser) => Promise<void>): Promise<void> {
  const browser = await chromium.launch(launchOptions());
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    page.setDefaultTimeout(10 * 60_000);
    await use(page, browser);
  } finally {
    await browser.close();
    host.close();
  }
}

async function until(page: Page, selector: string): Promise<void> {
  const alert = page.getByRole("alert");
  await page.locator(selector).or(alert).first().waitFor();
  if (await alert.isVisible()) throw new Error(await alert.innerText());
}

function finished(page: Page): Promise<void> {
  return until(page, '[role="status"]:text-matches("objects? in")');
}

async function load(): Promise<void> {
  const first = await slowHost(SITE, LINE);
  await visit(first, async (page) => {
    await page.goto(first.url, { waitUntil: "networkidle" });
    const kilobytes = (files: Host["sent"]): string =>
      `${Math.round(sum(files, ({ bytes }) => bytes) / 1e3)} kB`;
    const scripts = first.sent.filter(({ name }) => name.endsWith(".js"));
    report("First screen: compressed script", kilobytes(scripts), "under 600 kB");
    report("First screen: everything", kilobytes(first.sent));
  });
  for (const backend of ["WebGPU", "WebGL 2"]) {
    const host = await slowHost(SITE, LINE);
    await visit(host, async (page, browser) => {
      const atStart = await cpuSeconds(browser);
      if (backend !== "WebGPU") await page.addInitScript("delete Navigator.prototype.gpu");
      await page.addInitScript(noteMoments, DRAWN);
      await page.goto(`${host.url}?sample=living`, { waitUntil: "commit" });
      const moments = await page.evaluate<Record<string, number>>("moments");
      const seconds = (name: string): string => `${(moments[name] / 1000).toFixed(1)} s`;
      const steps = `downloaded at ${seconds("downloaded")}, listed at ${seconds("listed")}`;
      report(`Finished sample at 20 Mbit/s, on ${backend}`, `${seconds("drawn")} (${steps})`, "5 s");

      const cpu = await cpuSeconds(browser);
      const spent = (type: string): string => `${(cpu[type] - (atStart[type] ?? 0)).toFixed(1)} s`;
      report("  CPU until then", `page and workers ${spent("renderer")}, GPU process ${spent("GPU")}`);

      await page.getByRole("region", { name: "Runs" }).getByRole("listitem").nth(1).waitFor();
      await page.getByRole("button", { name: "Skip tour" }).click();
      await page.waitForTimeout(IDLE_MILLISECONDS);
      const frames = async (): Promise<number> =>
        Number(await page.locator(DRAWN).getAttribute("data-frames"));
      const before = await frames();
      await page.waitForTimeout(IDLE_MILLISECONDS);
      report(
        `Frames drawn in ${IDLE_MILLISECONDS / 1000} s at rest, on ${backend}`,
        String((await frames()) - before),
        "0",
      );
    });
  }
}

/** By the type of process. A software adapter compiles and draws in the GPU process. */
async function cpuSeconds(browser: Browser): Promise<Record<string, number>> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  return Object.fromEntries(
    rollup(
      processInfo,
      (all) => sum(all, ({ cpuTime }) => cpuTime),
      ({ type }) => type,
    ),
  );
}

/** Runs in the page. Its `moments` are milliseconds since the visit began. */
function noteMoments(drawn: string): void {
  const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);
  const seen = async (selector: string): Promise<number> => {
    while (!document.querySelector(selector)) await nextFrame();
    return performance.now();
  };
  const note = async (): Promise<object> => {
    const listed = await seen('[aria-label="Scene"] li');
    let [frames, drawnAt] = ["", Infinity];
    // A frame may be complete while meshes are still on their way, so the one that counts is the last before a rest.
    while (performance.now() - drawnAt < 5000) {
      await seen(drawn);
      const canvas = document.querySelector(drawn) as HTMLCanvasElement;
      if (canvas.dataset.frames !== frames) {
        frames = canvas.dataset.frames ?? "";
        // Reading the canvas back waits for the GPU, so the time is that of the picture and not of its commands.
        await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg"));
        drawnAt = performance.now();
      }
      await nextFrame();
    }
    const files = performance.getEntriesByType("resource") as PerformanceResourceTiming[];
    return {
      listed,
      drawn: drawnAt,
      downloaded: files.find(({ name }) => name.endsWith(".roomwright"))?.responseEnd,
    };
  };
  Object.assign(globalThis, { moments: note() });
}

async function run(): Promise<void> {
  const host = await slowHost(SITE);
  await visit(host, async (page, browser) => {
    await page.goto(host.url, { waitUntil: "networkidle" });
    const reconstruct = async (): Promise<void> => {
      await page.getByRole("button", { name: "Office" }).click();
      await finished(page);
      await page.waitForTimeout(IDLE_MILLISECONDS);
      await until(page, DRAWN);
    };
    const tasks = await mainThreadTasks(browser, page, reconstruct, values.trace);
    const long = tasks.filter(({ cpuMilliseconds }) => cpuMilliseconds > 100);
    const [{ cpuMilliseconds }] = tasks;
    report(
      "Longest main-thread task of the office's run",
      `${Math.round(cpuMilliseconds)} ms of CPU, ${long.length} over`,
      "100 ms",
    );
    for (const task of tasks.slice(0, Math.max(3, long.length)))
      report(
        `  ${task.script}`,
        `${Math.round(task.cpuMilliseconds)} ms of CPU, ${Math.round(task.wallMilliseconds)} ms in all`,
      );
  });
}

/** Runs in the page. Playwright's own way keeps a handle to the input, and through it the whole closed workspace. */
function pickFile({ name, base64 }: { name: string; base64: string }): void {
  const [transfer, input] = [new DataTransfer(), document.querySelector("input[accept]") as HTMLInputElement];
  transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
  input.files = transfer.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

async function memory(): Promise<void> {
  const buffer = await tinyZip();
  const host = await slowHost(SITE, undefined, `(${countGpuBytes})();`);
  await visit(host, async (page, browser) => {
    const measure = async (when: string): Promise<void> => {
      // Workers and devices take a moment to go.
      await page.waitForTimeout(1500);
      const { gpuBytes, heapBytes }: Memory = await measureMemory(browser, page);
      report(
        `Memory ${when}`,
        `GPU ${(gpuBytes / 1e6).toFixed(2)} MB, heap ${(heapBytes / 1e6).toFixed(1)} MB`,
      );
    };
    await page.addInitScript(countGpuBytes);
    await page.goto(host.url, { waitUntil: "networkidle" });
    await measure("on the first screen");
    for (let count = 1; count <= CAPTURES; count++) {
      await page.evaluate(pickFile, { name: `room ${count}.zip`, base64: buffer.toString("base64") });
      await finished(page);
      await until(page, DRAWN);
      if (count === 1) await measure("with a capture open");
      await page.locator(".save-status").click();
      await page.getByRole("button", { name: "Close this work" }).click();
      await until(page, ".welcome");
      if ([1, CAPTURES / 2, CAPTURES].includes(count)) await measure(`after opening and closing ${count}`);
    }
  });
}
