import { expect, type Page } from "@playwright/test";
import { expectAccessible } from "./support/accessible.ts";
import { breakEngines } from "./support/break-gpu.ts";
import { FIXTURES } from "./support/fixtures.ts";
import { Studio, test } from "./support/studio.ts";

const objectNamed = (page: Page, name: string) =>
  page.getByRole("region", { name: "Objects" }).getByRole("button", { name: new RegExp(`^${name}`) });
const recent = (page: Page) => page.getByRole("region", { name: "Recent work" }).getByRole("listitem");

async function rename(page: Page, from: string, to: string): Promise<void> {
  await objectNamed(page, from).click();
  await page.getByRole("textbox", { name: "Name" }).fill(to);
  await page.keyboard.press("Enter");
  await expect(objectNamed(page, to)).toBeVisible();
}

/** A software adapter spends seconds on the 3D view. This outlasts a reload, and reaches every tab. */
async function hideViewport(page: Page): Promise<void> {
  await page.context().addInitScript(() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(".viewport { display: none !important }");
    document.adoptedStyleSheets = [sheet];
  });
}

/** Runs in the page. */
async function fillDisk(): Promise<void> {
  const opening = Object.assign(indexedDB.open("ballast"), {
    onupgradeneeded: () => opening.result.createObjectStore("junk", { autoIncrement: true }),
  });
  await new Promise((resolve) => opening.addEventListener("success", resolve));
  for (let bytes = 2 ** 16; bytes >= 2 ** 8; ) {
    const transaction = opening.result.transaction("junk", "readwrite");
    transaction.objectStore("junk").add(crypto.getRandomValues(new Uint8Array(bytes)));
    const fits = await new Promise((resolve) =>
      Object.assign(transaction, { oncomplete: () => resolve(true), onabort: () => resolve(false) }),
    );
    if (!fits) bytes /= 16;
  }
}

test("a run outlasts a reload and a failing GPU, and its project joins its capture", {
  tag: "@long",
}, async ({ studio, page }) => {
  await hideViewport(page);
  const saved = studio.button("Saved");
  await studio.open();

  await test.step("a reload in mid-run brings back the object that was made", async () => {
    breakEngines(page, 1, "stall", "object");
    await studio.drop(FIXTURES.folder);
    await expect(objectNamed(page, "coffee table")).toBeVisible();
    await expect(page.getByLabel("Not generated yet")).toBeHidden();
    await expect(saved).toBeVisible();
    await expect(studio.button("Cancel")).toBeVisible();
    await page.reload();
    await expect(page.getByRole("note").filter({ hasText: "interrupted" })).toContainText("1 object");
    await expect(objectNamed(page, "coffee table")).toBeVisible();
  });

  await test.step("the run is finished on the stored capture, though it loses its device on the way", async () => {
    const engines: string[] = [];
    page.on("worker", (worker) => worker.url().includes("engine") && engines.push(worker.url()));
    breakEngines(page, 1, "lose", "survey");
    await studio.button("Finish the run").click();
    await expect(studio.button("Cancel")).toBeVisible();
    await studio.finished();
    expect(engines).toHaveLength(2);
    await expect(page.getByText("interrupted")).toBeHidden();
  });

  await test.step("an edit is saved, and a lack of memory says what to lower and keeps it", async () => {
    await rename(page, "coffee table", "desk");
    await expect(saved).toBeVisible();
    await page.reload();
    breakEngines(page, 2, "exhaust");
    await studio.button("paper").click();
    await expect(studio.alert).toContainText(/ran out of memory.*lower Megapixels/);
    await expect(objectNamed(page, "desk")).toBeVisible();
    await expect(studio.button("best")).toHaveAttribute("aria-pressed", "true");
    await studio.alert.getByRole("button", { name: "Dismiss" }).click();
  });

  await test.step("a project joins its own capture, and no other", async () => {
    const project = await studio.download("Save project");
    await studio.drop(project);
    await expect(studio.button("paper")).toBeDisabled();
    await studio.drop(FIXTURES.scanNetPlusPlus);
    await expect(page.getByRole("dialog")).toContainText("It is not this project's capture");
    await studio.button("Keep my work").click();
    const saver = page.workers().find((worker) => worker.url().includes("autosave"));
    await saver.evaluate(() =>
      Object.assign(navigator.storage, { estimate: async () => ({ quota: 1000, usage: 0 }) }),
    );
    await studio.drop(FIXTURES.zip);
    await expect(studio.button("paper")).toBeEnabled();
    await expect(objectNamed(page, "desk")).toBeVisible();
    await expect(studio.button("Cancel")).toBeHidden();
    await expect(page.getByText("The capture does not fit")).toBeVisible();
    await page.reload();
    await expect(page.getByText("This work has no capture")).toBeVisible();
    await expect(objectNamed(page, "desk")).toBeVisible();
  });
});

test("stored work is safe from a second tab, a full disk and an older version", async ({
  studio,
  page,
  baseURL,
}, info) => {
  await hideViewport(page);
  // Chromium remembers how much room there is, so the disk is small from the start.
  const [session, { origin }] = [await page.context().newCDPSession(page), new URL(baseURL)];
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1e6 });
  await studio.open();
  await studio.drop(FIXTURES.project);
  await rename(page, "stool", "desk");
  await expect(studio.button("Saved")).toBeVisible();

  await test.step("a second tab works on a copy", async () => {
    const other = new Studio(await page.context().newPage(), info);
    await other.open();
    await expect(recent(other.page)).toHaveText([/Café <room>2 objects · 1 run · \d+ kB.*In another tab/]);
    await expect(other.button("Delete Café <room>")).toBeDisabled();
    await recent(other.page).getByRole("button").first().click();
    await expect(other.page.getByText("saved as a copy")).toBeVisible();
    await rename(other.page, "desk", "bench");
    await expect(other.button("Saved")).toBeVisible();
    await other.page.close();
  });

  await test.step("a full disk is reported, and the last good save is intact", async () => {
    await page.evaluate(fillDisk);
    await rename(page, "desk", "lost");
    await expect(studio.alert).toContainText("The disk is full");
    await studio.alert.getByRole("button", { name: "Make room" }).click();
    await expect(recent(page)).toHaveCount(2);
    await expectAccessible(page);
    await studio.button("Close this work").click();
    await expect(page.getByRole("dialog")).toContainText("neither this browser nor a project file");
    await studio.button("Keep my work").click();
    await page.reload();
    await expect(objectNamed(page, "desk")).toBeVisible();
    await session.send("Storage.overrideQuotaForOrigin", { origin });
    await studio.button("Saved").click();
    await studio.button("Close this work").click();
  });

  await test.step("a newer version's work is refused and left alone, until it is deleted", async () => {
    await expect(recent(page)).toHaveCount(2);
    await page.evaluate(async () => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const database = await done(indexedDB.open("roomwright-work"));
      const entries = database.transaction("entries", "readwrite").objectStore("entries");
      for (const entry of await done(entries.getAll()))
        await done(entries.put({ ...entry, version: 99 }, entry.id));
      database.close();
    });
    await recent(page).last().getByRole("button").first().click();
    await expect(studio.alert).toContainText("A newer Roomwright saved this");
    await expect(recent(page)).toHaveCount(2);
    await studio.button("Delete Café <room>").last().click();
    await studio.button("Delete").click();
    await expect(recent(page)).toHaveCount(1);
  });
});

test("the 3D view comes back when its device is lost", async ({ studio, page }) => {
  // React logs the error that its boundary catches.
  await page.addInitScript(() => {
    const { error } = console;
    console.error = (...parts) => /device was lost/.test(String(parts[0])) || error(...parts);
  });
  await studio.open();
  await studio.drop(FIXTURES.project);
  const canvas = page.locator("canvas[data-frames]");
  await canvas.evaluate((own) => own.getContext("webgpu").getConfiguration().device.destroy());
  await expect(page.getByText("Starting the 3D view again")).toBeVisible();
  await expect(canvas).toBeVisible();
  await expect(studio.alert).toBeHidden();
});

test("the self-test checks the kernels and the model, can be stopped, and gives a report", {
  tag: "@long",
}, async ({ studio, page }) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await studio.open();
  await page.getByRole("link", { name: "Test this GPU" }).click();
  await studio.button("Run the checks").click();
  // The last is a whole run, which other tests make too.
  await expect(page.getByRole("row", { name: "model/whole-run" })).toContainText("running", {
    timeout: 240_000,
  });
  await studio.button("Stop").click();
  await expect(page.getByRole("status")).toHaveText("9 passed, 0 failed, 1 not run.");
  await expectAccessible(page);
  await studio.button("Copy the report").click();
  await expect(page.getByText("Copied.")).toBeVisible();
  const report = await page.evaluate(() => navigator.clipboard.readText());
  expect(report).toMatch(/- Adapter: .+[\s\S]*\| scan\/1M \| passed \| [\d.]+ m?s \| 0 wrong sums \|/);
});
