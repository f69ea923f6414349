import { readFile, writeFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { expectAccessible } from "./support/accessible.ts";
import { FIXTURES } from "./support/fixtures.ts";
import { test } from "./support/studio.ts";

const isAgent = ([red, green, blue]) => red > 220 && Math.abs(green - 127) < 20 && blue < 60;
const isBright = (pixel) => Math.min(...pixel) > 90;

test(
  "an exploration is paused, stepped, steered, drawn, saved and sent to Reconstruct",
  { tag: "@long" },
  async ({ studio, page }, info) => {
    const status = page.getByRole("status", { name: "Exploration" });
    await studio.open();
    await studio.button("explore").click();
    await page.getByLabel("Size").selectOption("96x54");
    await expectAccessible(page);
    await studio.button("Explore a procedural room").click();
    await studio.button("Pause").click();
    await expect(status).toHaveText("Paused at frame 1");
    await studio.button("Step").click();
    await expect(status).toHaveText("Paused at frame 2");
    await studio.button("Take the controls").click();
    for (const frame of [3, 4]) {
      await page.keyboard.press("ArrowLeft");
      await expect(status).toHaveText(`You are steering at frame ${frame}`);
    }
    await studio.expectPixels(isAgent).toBeGreaterThan(20);
    await page.keyboard.press("x");
    await studio.expectPixels(isBright).toBeGreaterThan(5000);
    await page.addStyleTag({ content: ".viewport { display: none }" });

    await studio.button("Finish").click();
    await expect(status).toHaveText(/^4 frames in/);
    await expect(page.getByRole("region", { name: "Result", exact: true })).toContainText(
      /Coverage at 5 cm\d+\.\d %/,
    );
    await expectAccessible(page);
    const { trajectory } = JSON.parse(await readFile(await studio.download("Save report"), "utf8"));
    const yaws = trajectory.map((pose) => Math.atan2(-pose[2][0], pose[0][0]));
    expect(Math.sin(yaws[3] - yaws[1])).toBeCloseTo(Math.sin(Math.PI / 18), 2);

    // Neither a bad file nor a second thought costs the unsaved map.
    const broken = info.outputPath("broken.glb");
    await writeFile(broken, "not a world");
    await studio.drop(broken);
    await studio.button("Discard and explore").click();
    await expect(studio.alert).toContainText("broken.glb cannot be opened");
    await studio.button("New room").click();
    await studio.button("Keep my work").click();
    const map = await readFile(await studio.download("Save map"), "latin1");
    expect(map).toMatch(/^ply\n.*element vertex \d{3,}\n/s);

    await studio.button("Send to Reconstruct").click();
    await expect(page.getByRole("region", { name: "Capture" })).toContainText(/Frames used\s*2/);
    await studio.button("explore").click();
    await expect(status).toHaveText(/^4 frames in/);
  },
);

test("a dropped capture is mapped, and shows where to scan next", { tag: "@long" }, async ({
  studio,
  page,
}) => {
  const status = page.getByRole("status", { name: "Exploration" });
  await studio.open({ drawn: false });
  await studio.button("explore").click();
  await studio.drop(FIXTURES.zip);
  await studio.button("Pause").click();
  await expect(status).toHaveText("Paused at frame 1");
  await studio.button("Finish").click();
  const scans = page.getByRole("region", { name: "Where to scan next" }).getByRole("button");
  await expect(scans.first()).toHaveText(/View 1\d+\.\d m²/);
  await studio.expectLeaveWarning();
});

test("a dropped world of coloured quads is explored", async ({ studio, page }, info) => {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map(
    (i) => `${(i & 1) * 3} ${(i & 2) * 1.2} ${(i & 4) * 0.8} ${i * 30} 99 99`,
  );
  const faces = ["0 1 3 2", "4 6 7 5", "0 4 5 1", "2 3 7 6", "0 2 6 4", "1 5 7 3"].map((face) => `4 ${face}`);
  const properties = ["float x", "float y", "float z", "uchar red", "uchar green", "uchar blue"].map(
    (name) => `property ${name}`,
  );
  const header = [
    "element vertex 8",
    ...properties,
    "element face 6",
    "property list uchar int vertex_indices",
  ];
  await writeFile(
    info.outputPath("room.ply"),
    ["ply", "format ascii 1.0", ...header, "end_header", ...corners, ...faces].join("\n"),
  );
  await studio.open({ drawn: false });
  await studio.button("explore").click();
  await page.getByLabel("Size").selectOption("96x54");
  await studio.drop(info.outputPath("room.ply"));
  await studio.button("Pause").click();
  await expect(page.getByRole("status", { name: "Exploration" })).toHaveText("Paused at frame 1");
  await expect(page.getByRole("banner")).toContainText("room.ply");
});
