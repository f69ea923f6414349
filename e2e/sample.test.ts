import { readFile } from "node:fs/promises";
import { WebIO } from "@gltf-transform/core";
import { expect } from "@playwright/test";
import { validateBytes } from "gltf-validator";
import { expectAccessible } from "./support/accessible.ts";
import { test } from "./support/studio.ts";

const NAMES = ["sofa", "coffee table", "armchair", "sideboard", "pouffe", "floor lamp", "tree"];
const ENGINE = /\.(wasm|onnx)$|engine\.worker/;
const sofa = ([r, g, b]) => g > r + 35 && b > g && b < g + 25;

/** Every address that the page and its workers ask for. None may be another site's. */
function watchRequests(page, baseURL) {
  const asked = [];
  page.context().on("request", (request) => asked.push(request.url().replace(/^blob:.*|^data:.*/, baseURL)));
  return {
    matching: (pattern) => asked.filter((url) => pattern.test(url)),
    elsewhere: () => asked.filter((url) => !url.startsWith(baseURL)),
  };
}

test("a visitor opens the finished sample, exports it, and has its frames rendered again", {
  tag: "@long",
}, async ({ studio, page, baseURL }) => {
  const requests = watchRequests(page, baseURL);
  await studio.open();
  const pictures = page.getByRole("list", { name: "Sample rooms" }).locator("img");
  await expect
    .poll(() => pictures.evaluateAll((all) => all.map(({ naturalWidth }) => naturalWidth)))
    .toEqual([600, 600, 600, 600]);
  await expectAccessible(page);
  expect(requests.matching(/\.(wasm|onnx|roomwright)$|worker|viewport/)).toEqual([]);

  await studio.button("Living room").click();
  await expect(studio.objects.locator(".name")).toHaveText(NAMES);
  await studio.button("Skip tour").click();
  await studio.expectPixels(sofa).toBeGreaterThan(2000);
  await expect(page.getByRole("region", { name: "Runs" }).getByRole("listitem")).toHaveCount(2);
  expect(requests.matching(ENGINE)).toEqual([]);
  await page.addStyleTag({ content: ".viewport { display: none }" });

  await test.step("it saves as a valid GLB, with a texture on each object and the room", async () => {
    const glb = new Uint8Array(await readFile(await studio.export("GLB")));
    const { issues } = await validateBytes(glb);
    expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
    const nodes = (await new WebIO().readBinary(glb)).getRoot().listNodes();
    expect(nodes.map((node) => node.getName().replace(/^object-\d+-/, ""))).toEqual([...NAMES, "room"]);
    for (const node of nodes)
      expect(
        node.getMesh().listPrimitives()[0].getMaterial().getBaseColorTexture(),
        node.getName(),
      ).not.toBeNull();
  });

  await test.step("the engine answers a question that the records do not", async () => {
    await studio.objects.getByText("sideboard").click();
    await page.getByRole("tab", { name: "Fusion" }).click();
    await studio.button("Replay each view alone").click();
    const ghosts = page.getByRole("region", { name: "Each view alone" });
    await ghosts.or(studio.alert).waitFor({ timeout: 600_000 });
    await expect(ghosts).toBeVisible();
  });
  expect(requests.matching(ENGINE)).not.toEqual([]);
  expect(requests.elsewhere()).toEqual([]);
});

test("without WebGPU, a link shows the sample, and the tour replays its selection, fusion and layout", {
  tag: "@long",
}, async ({ studio, page, baseURL }) => {
  const requests = watchRequests(page, baseURL);
  await page.addInitScript(() => delete Navigator.prototype.gpu);
  await page.goto("./?sample=living");
  const tour = page.getByRole("dialog", { name: "Tour" });
  const inspector = page.getByRole("complementary", { name: "Inspector" });
  const timeline = page.locator(".timeline").getByRole("slider");
  await expect(tour).toContainText("1 of 5");
  await studio.expectPixels(sofa).toBeGreaterThan(2000);
  await expectAccessible(page);
  // Each step's own tests look at its drawing.
  await page.addStyleTag({ content: ".viewport { display: none }" });

  for (const [tab, shows] of [
    ["Views", /Helper 3.*Coverage/s],
    ["Fusion", /Under paper.*Each view alone/s],
    ["Layout", /Displaced by .* it came back/s],
  ]) {
    await studio.button("Next").click();
    await expect(page.getByRole("tab", { name: tab })).toHaveAttribute("aria-selected", "true");
    await expect(inspector).toContainText(shows);
    const end = await timeline.getAttribute("aria-valuetext");
    await timeline.press("Home");
    await expect(timeline).not.toHaveAttribute("aria-valuetext", end);
  }
  await studio.button("Next").click();
  await studio.button("Done").click();
  await expect(page.getByRole("note")).toContainText("needs WebGPU");
  await expect(studio.button("Recent"), "looking is no work to save").toBeVisible();

  await test.step("a setting that needs a run is refused, and the result stays", async () => {
    await studio.button("paper").click();
    await expect(studio.alert).toContainText("needs WebGPU");
    await expect(studio.objects).toHaveCount(NAMES.length);
  });
  expect([...requests.matching(ENGINE), ...requests.elsewhere()]).toEqual([]);
});
