import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { openGpu } from "../../src/cli/open-gpu.ts";
import { inFolder } from "../../src/testing/capture-files.ts";
import { picturesOf, redAsInverseDepth } from "../../src/testing/depth-networks.ts";
import { furnishedImages, withManifest } from "../../src/testing/furnished-capture.ts";

// Into the folder named: two captures with neither intrinsics nor depth, and a depth model.
const [folder] = process.argv.slice(2);
const images = await (await openGpu()).scoped((scope) => furnishedImages(scope, 4, 40));
const pictures = withManifest(await picturesOf(images), (manifest) => {
  for (const key of ["fl_x", "fl_y", "cx", "cy"]) manifest[key] = undefined;
});
const files = {
  ...inFolder("scans/hall", pictures),
  ...inFolder("scans/study", pictures),
  "model.onnx": redAsInverseDepth(),
};
for (const [path, bytes] of Object.entries(files)) {
  await mkdir(dirname(join(folder, path)), { recursive: true });
  await writeFile(join(folder, path), bytes ?? "");
}
