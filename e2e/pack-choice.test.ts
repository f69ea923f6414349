import { cp, truncate } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { FIXTURES } from "./support/fixtures.ts";
import { test } from "./support/studio.ts";

test(
  "a pack is checked, kept across visits, and not run again for an object that it finished",
  { tag: "@long" },
  async ({ studio, page }, info) => {
    const [choice, dialog] = [studio.button("Model pack"), page.getByRole("dialog")];
    const cutOff = info.outputPath("cut off");
    await cp(FIXTURES.tinyPack, cutOff, { recursive: true });
    await truncate(join(cutOff, "detail-flow-out.onnx"), 10);
    await studio.open({ drawn: false });
    await choice.click();
    await studio.pick("Add a pack's folder", cutOff);
    await expect(studio.alert).toContainText("detail-flow-out.onnx cannot be used: it has 10 bytes");
    await studio.pick("Add a pack's folder", FIXTURES.tinyPack);
    await expect(dialog.getByRole("row", { name: "Largest buffer" })).toContainText("130 MB");
    await dialog.getByRole("checkbox").check();
    await studio.button("Keep and use").click();
    await expect(choice).toHaveText("SAM 3D Objects, preview");

    const fusion = page.getByRole("table", { name: "Fusion" });
    const generateOnce = async () => {
      await studio.open({ drawn: false });
      await expect(choice).toHaveText("SAM 3D Objects, preview");
      await studio.button("paper").click();
      await studio.drop(FIXTURES.folder);
      await studio.objects.first().click();
      await fusion.waitFor({ timeout: 600_000 });
      return fusion.innerText();
    };
    page.on("dialog", (warning) => warning.accept());
    const record = await generateOnce();
    expect(record).toMatch(/\d+%/);

    // With its flow model spoilt, only a kept shape can bring the next visit to the same record.
    await page.evaluate(async () => {
      const packs = await (await navigator.storage.getDirectory()).getDirectoryHandle("packs");
      const { value: pack } = await packs.values().next();
      const graph = await (await pack.getFileHandle("shape-flow-shape-0.onnx")).createWritable({
        keepExistingData: true,
      });
      await graph.write("spoilt");
      await graph.close();
    });
    expect(await generateOnce()).toBe(record);

    await studio.open({ drawn: false });
    await expect(choice).toHaveText("SAM 3D Objects, preview");
    await choice.click();
    await studio.button("Remove").click();
    await expect(choice).toHaveText("Built-in");
    await expect(dialog.getByRole("listitem")).toHaveText(["Built-in"]);
  },
);
