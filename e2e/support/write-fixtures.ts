import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import { writeNative } from "../../src/capture/write-native.ts";
import { openGpu } from "../../src/cli/open-gpu.ts";
import { sceneToGlb } from "../../src/exports/scene-glb.ts";
import { mat4, rigidSimilarity } from "../../src/geometry/transform.ts";
import { box } from "../../src/procedural/parts.ts";
import { sampleRoom } from "../../src/procedural/sample-room.ts";
import { saveProject } from "../../src/project/project-file.ts";
import { SEGMENTER_MODEL } from "../../src/segmentation/segmenter-model.ts";
import { sceneOf } from "../../src/testing/exported.ts";
import { scanNetPlusPlus } from "../../src/testing/room-files/data-sets.ts";
import { testRoom } from "../../src/testing/room-files/test-room.ts";
import { tinyScene } from "../../src/testing/tiny-scene.ts";
import { tinySegmenter } from "../../src/testing/tiny-segmenter.ts";
import { crossedScene } from "./crossed-scene.ts";
import { distanceGraph } from "./distance-graph.ts";
import { FIXTURES } from "./fixtures.ts";
import { ownModels } from "./own-models.ts";
import { allMeasured, paintedScene } from "./painted-scene.ts";
import { tinyCapture } from "./tiny-capture.ts";
import { writePacks } from "./write-packs.ts";

const sound = new ZipWriter(new Uint8ArrayWriter());
const damaged = new ZipWriter(new Uint8ArrayWriter());

async function write(path: string, bytes: Uint8Array | string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, bytes);
}

const capture = tinyCapture(await openGpu());
await writeNative(capture, async (path, bytes) => {
  await write(join(FIXTURES.folder, path), bytes);
  await sound.add(path, new Uint8ArrayReader(bytes));
  await damaged.add(path, new Uint8ArrayReader(path.startsWith("images/") ? bytes.slice(0, 40) : bytes));
});
// More files than Chromium lists in one call.
for (let i = 0; i < 150; i++) await write(join(FIXTURES.folder, `depth/log-${i}.txt`), new Uint8Array());
// A scanner's own mesh, which must not be taken for the user's model.
await write(join(FIXTURES.folder, "export.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
await write(FIXTURES.zip, await sound.close());
await write(FIXTURES.damagedZip, await damaged.close());
await writePacks();
for (const [path, content = ""] of Object.entries(await scanNetPlusPlus(testRoom(), "lz4"))) {
  await write(join(FIXTURES.scanNetPlusPlus, path), content);
}
await write(FIXTURES.lpips, distanceGraph());
for (const [i, bytes] of tinySegmenter().entries())
  await write(join(FIXTURES.segmenter, SEGMENTER_MODEL.files[i].path), bytes);

await write(FIXTURES.crossed, await saveProject(crossedScene()));
await write(FIXTURES.project, await saveProject(tinyScene()));
const painted = paintedScene();
await write(FIXTURES.painted, await saveProject(painted));
const objects = sampleRoom()
  .meshes.filter(({ id }) => id in capture.instanceNames)
  .map(({ id, mesh }) => ({
    ...painted.objects[0],
    id,
    mesh: allMeasured(mesh),
    sceneFromObject: rigidSimilarity(mat4.identity()),
  }));
const survey = { ...painted.survey, sceneFromCapture: mat4.identity() };
await write(FIXTURES.truth, await sceneToGlb({ ...painted, survey, objects, shell: undefined }));
for (const [path, bytes] of Object.entries(ownModels(objects[0].mesh))) await write(path, bytes);

const crates = ['<a & "b">/../=1+1', "lamp", "ghost"].map((name, i) => ({
  name,
  mesh: box([0.2, 0.2, 0.2], [i, i, 0], [200, 150, 90]),
  hidden: i === 2,
}));
await write(FIXTURES.crates, await saveProject(sceneOf(crates)));
