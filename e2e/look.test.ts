import { expect } from "@playwright/test";
import { extent, mean } from "d3-array";
import { expectAccessible } from "./support/accessible.ts";
import { CROSSED, shows } from "./support/colours.ts";
import { FIXTURES } from "./support/fixtures.ts";
import { test } from "./support/studio.ts";

/** Looks through the first camera, which is 2 m above the planks. */
async function expectCrossing(studio) {
  const { page } = studio;
  await page.getByRole("option", { name: "frame 0", exact: true }).click();
  await page.getByRole("slider", { name: "Photo" }).fill("0");
  const photo = await page.getByRole("img", { name: "The camera's photo" }).boundingBox();
  const { width, height, fx, fy, cx, cy } = CROSSED.lens;
  const metres = ({ x, y }) => [
    (2 * (((x - photo.x) / photo.width) * width - cx)) / fx,
    (2 * (((y - photo.y) / photo.height) * height - cy)) / fy,
  ];
  const span = async (colour) => {
    const points = (await studio.pixels(shows(colour))).map(metres);
    return [0, 1].flatMap((axis) => extent(points, (point) => point[axis]));
  };
  const near = (...values) => values.map((value) => expect.closeTo(value, 1));
  // Each plank shows where it is above the ramp, which is up to x = 0, and at its true place in the photo.
  await expect.poll(() => span(CROSSED.meshPlank)).toEqual(near(-0.5, 0, 0.1, 0.4));
  await expect.poll(() => span(CROSSED.splatPlank)).toEqual(near(-0.5, 0, -0.4, -0.1));
  await studio.expectPixels(shows(CROSSED.ramp)).toBeGreaterThan(10_000);
}

test("a long capture is handled by pointer and keyboard, in both themes and on a phone", async ({
  studio,
  page,
}) => {
  const frames = page.getByRole("listbox", { name: "Frames" });
  const inspector = page.getByRole("complementary", { name: "Inspector" });
  await studio.open();
  await studio.drop(FIXTURES.crossed);

  await test.step("splats and meshes hide each other, as seen through a camera", () =>
    expectCrossing(studio));

  await test.step("the photo fades in, and the filmstrip holds only the frames in sight", async () => {
    await page.getByRole("slider", { name: "Photo" }).fill("100");
    await studio.expectPixels(shows(CROSSED.photo)).toBeGreaterThan(200_000);
    await page.keyboard.press("]");
    await expect(page.getByRole("group", { name: "Camera" })).toContainText("frame 1");
    await studio.objects.getByText("ramp").click();
    await expect(frames.getByRole("option", { name: "frame 200, Anchor" })).toBeInViewport();
    await expect(frames.getByRole("option", { name: "frame 202, Helper" })).toBeInViewport();
    expect(await frames.getByRole("option").count()).toBeLessThan(30);
    await expectAccessible(page);
    await frames.press("End");
    await expect(frames.getByRole("option", { name: "frame 399", selected: true })).toBeInViewport();
    await page.keyboard.press("Escape");
    await expect(studio.button("Look through")).toHaveAttribute("aria-pressed", "false");
  });

  await test.step("D flies to the right, so the scene moves to the left", async () => {
    const across = async () => mean(await studio.pixels(shows(CROSSED.ramp)), ({ x }) => x);
    await studio.expectPixels(shows(CROSSED.ramp)).toBeGreaterThan(1000);
    const before = await across();
    await page.keyboard.down("d");
    await expect(studio.button("Fly")).toHaveAttribute("aria-pressed", "true");
    await expect.poll(async () => (await across()) ?? 0).toBeLessThan(before - 10);
    await page.keyboard.up("d");
    await page.addStyleTag({ content: ".pane { display: none }" });
  });

  await test.step("panels are dragged and put away, and a stage opens its tab", async () => {
    const { x, width } = await inspector.boundingBox();
    await page.mouse.move(x, 400);
    await page.mouse.down();
    await page.mouse.move(x - 60, 400, { steps: 2 });
    await page.mouse.up();
    await expect.poll(async () => (await inspector.boundingBox()).width).toBeCloseTo(width + 60, -1);
    await page.keyboard.press("\\");
    await expect.poll(async () => (await studio.clearArea()).width).toBeGreaterThan(1150);
    await page.getByRole("list", { name: "Stages" }).getByRole("button", { name: "Generate" }).click();
    await expect(page.getByRole("tab", { name: "Fusion", selected: true })).toBeInViewport();
    await page.keyboard.press("1");
  });

  await test.step("the theme switches, and the sheet lists every part's shortcuts", async () => {
    await studio.button("Light theme").click();
    await expect(inspector).toHaveCSS("background-color", "rgb(255, 255, 255)");
    await expectAccessible(page);
    await page.keyboard.press("?");
    await expect(page.getByRole("dialog", { name: "Shortcuts" })).toContainText(/Frame the selection\s*F/);
    await expect(page.getByRole("dialog", { name: "Shortcuts" })).toContainText("Undo");
    await expectAccessible(page);
    await page.keyboard.press("Escape");
  });

  await test.step("on a phone, every button of the top bar and both panels are within reach", async () => {
    await page.setViewportSize({ width: 375, height: 667 });
    await studio.button("Scene").click();
    await studio.objects.getByText("mesh plank").click();
    await studio.button("Inspector").click();
    await expect(inspector).toContainText("mesh plank");
    for (const button of await page.getByRole("banner").getByRole("button").all())
      await expect(button).toBeInViewport({ ratio: 1 });
    await expectAccessible(page);
    await studio.open();
    await expect(studio.button("Dark theme")).toBeVisible();
  });
});

test("without WebGPU, WebGL 2 draws the same", async ({ studio, page }) => {
  await page.addInitScript(() => delete Navigator.prototype.gpu);
  await studio.open();
  await studio.drop(FIXTURES.crossed);
  await expectCrossing(studio);
});
