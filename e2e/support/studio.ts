import { test as base, expect, type Locator, type Page, type TestInfo, type Worker } from "@playwright/test";
import { decode } from "fast-png";

const RUN_MILLISECONDS = 12 * 60_000;
/** How far the tools and legends reach into the area that the panels leave clear. */
const TOOLS = { side: 44, top: 36 };

export type Pixel = [red: number, green: number, blue: number];

/** The studio, as its user handles it. */
export class Studio {
  readonly status: Locator;
  readonly alert: Locator;
  readonly objects: Locator;

  constructor(
    readonly page: Page,
    private readonly info: TestInfo,
  ) {
    this.status = page.getByRole("status", { name: "Run" });
    this.alert = page.getByRole("alert");
    this.objects = page.getByRole("region", { name: "Objects" }).locator("li > button:first-child");
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** A software adapter spends seconds on the 3D view, so a test that never looks at it can do without. */
  async open({ drawn = true } = {}): Promise<void> {
    await this.page.goto("./");
    if (!drawn) await this.page.addStyleTag({ content: ".viewport > * { display: none }" });
    await this.button("Open folder").waitFor();
  }

  /** Drops as a file manager does, so that the page meets real folder entries. */
  async drop(...files: string[]): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await session.send("Input.dispatchDragEvent", {
        type,
        x: 640,
        y: 360,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
    await session.detach();
  }

  /** Answers the file dialog that the button opens. */
  async pick(name: string, files: string | string[], within: Page | Locator = this.page): Promise<void> {
    const button = within.getByRole("button", { name, exact: true });
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), button.click()]);
    await chooser.setFiles(files);
  }

  engines(): Worker[] {
    return this.page.workers().filter((worker) => worker.url().includes("engine"));
  }

  /** Closes the tab. */
  async expectLeaveWarning(): Promise<void> {
    const [dialog] = await Promise.all([
      this.page.waitForEvent("dialog"),
      this.page.close({ runBeforeUnload: true }),
    ]);
    expect(dialog.type()).toBe("beforeunload");
    await dialog.accept();
  }

  /** Waits for the run that is starting or under way, and fails at once with the studio's own message. */
  async finished(): Promise<void> {
    await this.status
      .getByText(/objects? in/)
      .or(this.alert)
      .first()
      .waitFor({ timeout: RUN_MILLISECONDS });
    expect(await this.alert.allInnerTexts()).toEqual([]);
  }

  /** Gives the path of the file that the button downloads. */
  async download(name: string, within: Page | Locator = this.page): Promise<string> {
    const button = within.getByRole("button", { name, exact: true });
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    const path = this.info.outputPath(download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  /** The part of the viewport that no panel or tool covers. */
  async clearArea(): Promise<Record<"x" | "y" | "width" | "height", number>> {
    const box = await this.page.locator(".clear-area:visible").boundingBox();
    const { x, y, width, height } = box as NonNullable<typeof box>;
    const [left, top] = [Math.ceil(x) + TOOLS.side, Math.ceil(y) + TOOLS.top];
    return {
      x: left,
      y: top,
      width: Math.floor(width) - 2 * TOOLS.side,
      height: Math.floor(height) - TOOLS.top,
    };
  }

  /** Gives the path of the scene in a format, such as "GLB". */
  async export(format: string): Promise<string> {
    await this.button("Export").click();
    const dialog = this.page.getByRole("dialog", { name: "Export" });
    await dialog.getByRole("radio", { name: new RegExp(`^${format} `) }).check();
    const path = await this.download("Download", dialog);
    // It stays open if it has something to say.
    await this.page.evaluate(() => document.querySelector<HTMLDialogElement>("dialog.export")?.close());
    return path;
  }

  /** The page positions of the viewport's pixels that pass `wanted`. */
  async pixels(wanted: (pixel: Pixel) => boolean): Promise<{ x: number; y: number }[]> {
    const clip = await this.clearArea();
    const { data, channels, width, height } = decode(await this.page.screenshot({ clip }));
    return Array.from({ length: width * height }, (_, i) => i)
      .filter((i) => wanted([data[i * channels], data[i * channels + 1], data[i * channels + 2]]))
      .map((i) => ({ x: clip.x + (i % width), y: clip.y + Math.floor(i / width) }));
  }

  /** Every 3D view comes to rest, and draws nothing while the pointer only passes over it. */
  async expectRest(): Promise<void> {
    const frames = (): Promise<unknown> =>
      this.page.locator("canvas[data-frames]").evaluateAll((all) => all.map(({ dataset }) => dataset.frames));
    await expect(async () => {
      const before = await frames();
      await this.page.mouse.move(500, 300, { steps: 5 });
      await this.page.waitForTimeout(1500);
      expect(await frames()).toEqual(before);
    }).toPass({ timeout: 30_000 });
  }

  /** Polls how many pixels pass `wanted`, since a frame may be slow to arrive. */
  expectPixels(wanted: (pixel: Pixel) => boolean): ReturnType<typeof expect.poll<number>> {
    return expect.poll(async () => (await this.pixels(wanted)).length);
  }
}

/** Every test fails on an error in the console of the page or its workers. */
export const test = base.extend<{ studio: Studio }>({
  page: async ({ page }, use) => {
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on("console", (message) => {
      // Chromium reports WebGPU's validation errors as warnings.
      const invalid =
        message.type() === "warning" && /While (calling|validating|encoding)/.test(message.text());
      if (invalid || message.type() === "error") errors.push(message.text());
    });
    await use(page);
    expect(errors).toEqual([]);
  },
  studio: ({ page }, use, info) => use(new Studio(page, info)),
});
