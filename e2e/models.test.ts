import { readFile, writeFile } from "node:fs/promises";
import { getBounds, WebIO } from "@gltf-transform/core";
import { expect } from "@playwright/test";
import { decode } from "fast-png";
import { decodeWithSharp } from "../src/cli/decode-with-sharp.ts";
import { boundsOf } from "../src/geometry/box.ts";
import { mergeMeshes } from "../src/geometry/mesh.ts";
import { fromRows, transformPoints } from "../src/geometry/transform.ts";
import { interleaved, readPly } from "../src/io/ply.ts";
import { readGlbObjects } from "../src/io/read-glb-objects.ts";
import { tinted } from "./support/colours.ts";
import { FIXTURES, SPLAT_COUNT } from "./support/fixtures.ts";
import { test } from "./support/studio.ts";
import { unzip } from "./support/unzip.ts";

const bytesOf = async (path) => new Uint8Array(await readFile(path));
/** In the capture's frame. */
const tableIn = async (glb) => mergeMeshes((await readGlbObjects(glb, decodeWithSharp)).get(2));
const gap = (a, b) =>
  Math.max(...["min", "max"].flatMap((end) => a[end].map((value, k) => Math.abs(value - b[end][k]))));

test(
  "the user's models are assigned, placed and saved intact, and views are exported",
  { tag: "@long" },
  async ({ studio, page }, info) => {
    const truth = await tableIn(await bytesOf(FIXTURES.truth));
    const trueBox = boundsOf(truth.positions);
    const list = page.getByRole("region", { name: "Your models" });
    await studio.open();

    await test.step("models need a capture", async () => {
      await studio.drop(FIXTURES.splats);
      await expect(studio.alert).toContainText("Open the capture first");
    });

    await test.step("splats dropped with a zip are placed at once, and a cancelled first run starts again", async () => {
      await studio.drop(FIXTURES.zip, FIXTURES.splats);
      await studio.button("Cancel").click();
      await expect(studio.status).toHaveText("Stopped");
      await expect(studio.button("Export")).toBeDisabled();
      await expect(list.getByLabel("Instance of Coffee_Table.ply")).toHaveValue("2");
      await studio.button("Run again").click();
      await studio.finished();
      await expect(page.getByRole("region", { name: "Capture" })).toContainText("Frames used8");
      await expect(page.getByRole("list", { name: "Stages" })).not.toContainText("Generate");
      const glb = await bytesOf(await studio.export("GLB"));
      expect(gap(boundsOf((await tableIn(glb)).positions), trueBox)).toBeLessThan(0.06);
      const ply = readPly(await bytesOf(await studio.export("PLY")));
      // A PLY has +Y down.
      const means = interleaved(ply.elements.get("vertex"), ["x", "y", "z"]).map((v, i) => (i % 3 ? -v : v));
      expect(means).toHaveLength(SPLAT_COUNT * 3);
      const shown = getBounds((await new WebIO().readBinary(glb)).getRoot().getDefaultScene());
      expect(gap(boundsOf(means), shown)).toBeLessThan(0.05);
    });

    await test.step("a bad model is named, and the list stays", async () => {
      await writeFile(info.outputPath("cut.glb"), (await bytesOf(FIXTURES.truth)).subarray(0, 300));
      await studio.drop(info.outputPath("cut.glb"));
      await expect(studio.alert).toContainText("cut.glb cannot be used");
      await expect(list.getByRole("listitem")).toHaveCount(1);
    });

    await test.step("an OBJ waits until it has an instance to itself", async () => {
      await studio.pick("Add models", FIXTURES.obj);
      await expect(list).toContainText("Its name fits no instance");
      await expect(studio.button("Place 2 models")).toBeDisabled();
      await list.getByLabel("Instance of mine.obj").selectOption("coffee table (2)");
      await expect(list).toContainText("Coffee_Table.ply is on instance 2 too");
      await expect(studio.button("Place 2 models")).toBeDisabled();
      await studio.button("Remove Coffee_Table.ply").click();
      await studio.button("Place 1 model").click();
    });

    await test.step("it is placed from millimetres and Z up, with its own triangles and texture", async () => {
      await studio.finished();
      await studio.expectPixels(tinted([0, 0, 255])).toBeGreaterThan(500);
      const glb = await bytesOf(await studio.export("GLB"));
      const placed = await tableIn(glb);
      expect(placed.indices).toHaveLength(truth.indices.length);
      expect(gap(boundsOf(placed.positions), trueBox)).toBeLessThan(0.03);
      const textures = (await new WebIO().readBinary(glb)).getRoot().listTextures();
      expect(textures.map((texture) => [...texture.getImage()])).toEqual([
        [...(await bytesOf(FIXTURES.obj[2]))],
      ]);
    });

    await test.step("other layout settings place it again, and every result stays", async () => {
      await page.getByRole("combobox", { name: "Layout" }).selectOption("icp");
      await expect(page.getByLabel("Per-axis scale")).toBeDisabled();
      await studio.finished();
      const runs = page.getByRole("region", { name: "Runs" }).getByRole("button", { name: /^\d/ });
      await expect(runs).toHaveText([/Coffee_Table.ply/, /mine.obj.*Gauss-Newton/, /mine.obj.*ICP/]);
      await runs.nth(1).click();
      await page.getByLabel("Per-axis scale").check();
      await expect(runs.nth(3)).toHaveText(/Gauss-Newton, per-axis scale/);
      const stretched = await tableIn(await bytesOf(await studio.export("GLB")));
      expect(gap(boundsOf(stretched.positions), trueBox)).toBeLessThan(0.03);
    });

    await test.step("the exported anchor is the one on view, and its masked points lie on the object", async () => {
      const files = await unzip(await studio.download("Export selected views"));
      const folder = "object-2-coffee-table";
      for (const view of ["anchor", "helper-1"]) {
        for (const file of ["image.png", "mask.png", "points.npy", "camera.json"])
          expect(Object.keys(files)).toContain(`${folder}/${view}/${file}`);
      }
      const anchor = (file) => files[`${folder}/anchor/${file}`];
      const camera = JSON.parse(new TextDecoder().decode(anchor("camera.json")));
      await expect(page.getByRole("region", { name: "Selection" })).toContainText(
        `Anchor${camera.frame.name}`,
      );
      const mask = decode(anchor("mask.png")).data;
      const points = new Float32Array(anchor("points.npy").slice(-mask.length * 12).buffer);
      const masked = points.filter((value, i) => mask[Math.floor(i / 3)] && !Number.isNaN(value));
      expect(
        gap(boundsOf(transformPoints(masked, fromRows(camera.captureFromCamera))), trueBox),
      ).toBeLessThan(0.15);
    });
  },
);
