import { expect, type Locator } from "@playwright/test";
import { decode } from "fast-png";
import { expectAccessible } from "./support/accessible.ts";
import { FIXTURES } from "./support/fixtures.ts";
import { type Pixel, test } from "./support/studio.ts";
import { unzip } from "./support/unzip.ts";

const isSofa = ([r, g, b]: Pixel): boolean => g > r + 12 && g > b + 25 && g < 170;
/** The colour of id 3. */
const isMagenta = ([r, g, b]: Pixel): boolean => r > g + 50 && b > g + 40;

/** The places in an element where a colour shows, with that colour all round them, from left to right. */
async function placesOf(
  view: Locator,
  wanted: (pixel: Pixel) => boolean,
  margin: number,
): Promise<{ x: number; y: number }[]> {
  const { data, channels, width, height } = decode(await view.screenshot());
  const shows = (i: number): boolean =>
    wanted([data[i * channels], data[i * channels + 1], data[i * channels + 2]]);
  return Array.from({ length: width * height }, (_, i) => i)
    .filter((i) => [0, -1, 1, -width, width].every((step) => shows(i + margin * step)))
    .map((i) => ({ x: i % width, y: Math.floor(i / width) }))
    .sort((a, b) => a.x - b.x);
}

test("objects are added, split, merged, brushed, deleted and named, then saved and run", {
  tag: "@long",
}, async ({ studio, page }) => {
  const masks = page.getByRole("region", { name: "Masks" }).getByRole("button");
  const frame = page.getByRole("img", { name: "The frame, with its masks" });
  const status = page.getByRole("status", { name: "Editor" });
  const hubRequests: string[] = [];
  await page.context().route(/huggingface/, (route) => {
    hubRequests.push(route.request().url());
    return route.fulfill({
      contentType: "text/html",
      body: "Sign in",
      headers: { "access-control-allow-origin": "*" },
    });
  });
  await studio.open({ drawn: false });
  await studio.drop(FIXTURES.folder);
  await studio.button("Correct").waitFor();
  await studio.button("Cancel").click();
  await studio.button("Correct").click();
  await expect(masks).toHaveText([/coffee table/]);
  await page.getByRole("slider", { name: "Frame number" }).fill("4");
  await expect.poll(async () => (await placesOf(frame, isSofa, 8)).length).toBeGreaterThan(2000);
  const sofa = await placesOf(frame, isSofa, 8);
  const [left, middle, right] = [0.1, 0.5, 0.9].map((share) => ({
    position: sofa[Math.floor(share * sofa.length)],
  }));

  await test.step("a click adds, a second is refused, and the 3D view selects", async () => {
    await studio.button("Add").click();
    await frame.click(middle);
    await page.getByRole("textbox", { name: "Name" }).fill("<b>sofa</b>");
    await page.keyboard.press("Enter");
    await expect(masks).toHaveText([/coffee table/, /<b>sofa<\/b>/]);
    await frame.click(middle);
    await expect(status).toContainText("Use Split");
    await page.keyboard.press("v");
    await page.keyboard.press("Escape");
    const points = page.getByRole("img", { name: "3D view of the masks" });
    await expect.poll(async () => (await placesOf(points, isMagenta, 1)).length).toBeGreaterThan(20);
    const places = await placesOf(points, isMagenta, 1);
    await points.click({ position: places[places.length >> 1] });
    await expect(masks.nth(1)).toHaveAttribute("aria-pressed", "true");
    await page.addStyleTag({ content: ".points-view { display: none }" });
    await page.getByRole("slider", { name: "Frame number" }).fill("4");
  });

  await test.step("split, merge, undo and redo", async () => {
    await studio.button("Split").click();
    await frame.click(left);
    await frame.click(right);
    await expect(masks).toHaveText([/coffee table/, /sofa/, "Object 4"]);
    await masks.nth(1).click();
    await studio.button("Merge").click();
    await masks.nth(2).click();
    await expect(masks).toHaveCount(2);
    await expectAccessible(page);
    await page.keyboard.press("Control+z");
    await expect(masks).toHaveCount(3);
    await studio.button("Redo").click();
    await expect(masks).toHaveCount(2);
  });

  await test.step("the brush makes an object, which can be deleted", async () => {
    await page.keyboard.press("Escape");
    await studio.button("Brush").click();
    await frame.dragTo(frame, { sourcePosition: { x: 30, y: 300 }, targetPosition: { x: 90, y: 320 } });
    await expect(masks).toHaveCount(3);
    await studio.button("Delete").click();
    await expect(masks).toHaveCount(2);
  });

  await test.step("the segmenter is fetched only on request, and a folder serves where that fails", async () => {
    expect(hubRequests).toEqual([]);
    await page.getByRole("button", { name: /^Download/ }).click();
    await expect(studio.alert).toContainText("load it from a folder");
    await studio.alert.getByRole("button").click();
    await studio.pick("Load from a folder", FIXTURES.segmenter);
    await expect(page.getByRole("combobox", { name: "Add by" })).toHaveValue("own");
    await studio.button("Add").click();
    await frame.click(middle);
    await expect(masks.last()).toHaveText("Object 4");
    await studio.button("Undo").click();
    await expect(masks).toHaveText([/coffee table/, /sofa/]);
  });

  await test.step("the edits outlast the editor and a reload, are saved as a capture, and reach a run", async () => {
    await studio.button("Close").click();
    await expect(studio.button("Saved")).toBeVisible();
    await page.reload();
    await page.addStyleTag({ content: ".viewport, .points-view { display: none }" });
    await studio.button("Correct").click();
    await expect(masks).toHaveCount(2);
    const files = await unzip(await studio.download("Save capture"));
    const manifest = JSON.parse(new TextDecoder().decode(files["transforms.json"]));
    expect(manifest.instance_names).toEqual({ 2: "coffee table", 3: "<b>sofa</b>" });
    expect(new Set(decode(files[manifest.frames[3].instance_file_path]).data)).toEqual(new Set([0, 2, 3]));
    await studio.button("Run with corrections").click();
    await expect(studio.objects).toHaveText([/coffee table/, /<b>sofa<\/b>/]);
  });
});
