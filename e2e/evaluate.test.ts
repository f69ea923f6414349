import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { csvParse } from "d3-dsv";
import { FIXTURES } from "./support/fixtures.ts";
import { test } from "./support/studio.ts";

/** Presses Score, and gives the new report. */
async function score(studio) {
  const reports = studio.page.getByRole("article");
  const before = await reports.count();
  await studio.button("Score").click();
  await reports.nth(before).or(studio.alert).first().waitFor({ timeout: 600_000 });
  expect(await studio.alert.allInnerTexts()).toEqual([]);
  return reports.first();
}

const pickTruth = (studio, file) =>
  studio.pick("Truth file", file, studio.page.getByRole("region", { name: "Evaluation" }));

const csvOf = async (studio, report) =>
  csvParse(await readFile(await studio.download("CSV", report), "utf8"));

test("a run, another method's meshes and the ablations are scored", { tag: "@long" }, async ({
  studio,
  page,
}) => {
  await studio.open({ drawn: false });
  await studio.drop(FIXTURES.folder);
  await studio.finished();
  await studio.button("Evaluate").click();

  await test.step("with no truth, against frames held out of a second run", async () => {
    const report = await score(studio);
    await expect(report).toContainText("held out of the run");
    const [table] = await csvOf(studio, report);
    expect(table).not.toHaveProperty("CD (mm)");
    expect(Number(table["Depth within 3 cm (%)"])).toBeGreaterThan(50);
  });

  await test.step("a file that is no truth is named, and the report stays", async () => {
    await pickTruth(studio, FIXTURES.zip);
    await expect(studio.alert).toContainText("zipped.zip cannot be read as a GLB");
    await expect(page.getByRole("article")).toHaveCount(1);
  });

  await test.step("the run on view, against a truth and with LPIPS weights", async () => {
    await pickTruth(studio, FIXTURES.truth);
    await studio.pick("LPIPS file", FIXTURES.lpips);
    const report = await score(studio);
    const [table] = await csvOf(studio, report);
    expect(table).toMatchObject({ Name: "coffee table", Surface: "closed" });
    expect(Number(table["CD (mm)"])).toBeGreaterThan(0);
    expect(Number(table["CD (mm)"])).toBeLessThan(30);
    expect(Number(table.LPIPS)).toBeGreaterThan(0);
    await expect(report.getByRole("table", { name: "Objects" })).toContainText(table["CD (mm)"]);
    const markdown = await readFile(await studio.download("Markdown", report), "utf8");
    expect(markdown).toContain(`| coffee table | closed | ${table["CD (mm)"]} |`);
    await studio.button("Clear LPIPS").click();
  });

  await test.step("another method's GLB, here the truth itself", async () => {
    await studio.button("Another method").click();
    await expect(studio.button("Score")).toBeDisabled();
    await studio.pick("Result file", FIXTURES.truth);
    const [table] = await csvOf(studio, await score(studio));
    expect(table).toMatchObject({ "CD (mm)": "0.00", "F@1cm": "1.000" });
  });

  await test.step("the ablations show their progress, and can be cancelled", async () => {
    await studio.button("Ablations").click();
    await studio.button("Score").click();
    await expect(page.getByRole("status", { name: "Experiment" })).toHaveText(/Reading frames|Table 1/);
    await studio.button("Cancel").click();
    await expect(studio.button("Score")).toBeEnabled();
    await expect(studio.alert).toHaveCount(0);
    await expect.poll(() => studio.engines().length).toBe(1);
  });

  await test.step("one of them, over one seed", async () => {
    for (const box of await page.getByRole("checkbox").all()) await box.uncheck();
    await page.getByLabel("Table 3").check();
    await page.getByLabel("Seeds").fill("1");
    const report = await score(studio);
    await expect(report).toContainText("1 seed,");
    const rows = await csvOf(studio, report);
    expect(rows.map(({ Variant }) => Variant)).toEqual(["A: nowhere", "B: everywhere", "Where it observed"]);
    for (const row of rows) expect(Number(row["CD (mm)"])).toBeGreaterThan(0);
  });
});

test("a project is scored against a truth alone, and unsaved figures are asked about", async ({ studio }) => {
  await studio.open({ drawn: false });
  await studio.drop(FIXTURES.project);
  const own = await studio.export("GLB");
  await studio.button("Evaluate").click();
  await expect(studio.button("Score")).toBeDisabled();
  await pickTruth(studio, own);
  await expect(studio.button("Truth file"), "Compare has it too").toHaveText([/\.glb$/, /\.glb$/]);
  const report = await score(studio);
  await expect(report).toContainText("only surfaces are scored");
  await expect(report.getByRole("row", { name: /^mean/ })).toHaveText(/^mean0\.000\.000\.00/);

  await studio.drop(FIXTURES.painted);
  await expect(studio.button("Truth file")).toHaveText([/^Choose/, /^Choose/]);
  await expect(report).toBeVisible();
  await studio.expectLeaveWarning();
});
