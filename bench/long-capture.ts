// Time and memory for long captures: node scripts/run.js bench/long-capture.ts [FRAMES ...]
import { execFileSync } from "node:child_process";
import { link, mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { range } from "d3-array";
import { encode } from "fast-png";
import sharp from "sharp";
import { flipCameraAxes } from "../src/capture/formats/poses.ts";
import { nodeRuntime } from "../src/cli/node-runtime.ts";
import { openCapturePath } from "../src/cli/open-capture-path.ts";
import { openGpu } from "../src/cli/open-gpu.ts";
import { loadPack } from "../src/flow/packs/load-pack.ts";
import { FrameStack } from "../src/frames/frame-stack.ts";
import { type Camera, lensWithFieldOfView } from "../src/geometry/camera.ts";
import { toRows } from "../src/geometry/transform.ts";
import { glimpse } from "../src/pipeline/glimpse.ts";
import { reconstruct } from "../src/pipeline/reconstruct.ts";
import { PRESETS } from "../src/pipeline/settings.ts";
import { sampleRoom, walk } from "../src/procedural/sample-room.ts";
import { renderMeshes } from "../src/raster/render-meshes.ts";
import { readPackFile } from "../src/testing/pack.ts";

/** Replica's. */
const LENS = lensWithFieldOfView(1200, 680, 90);
/** More than a run loads. A longer capture walks the same path again, with its files as hard links. */
const VIEWS = 120;
const CHANNELS = { file_path: "jpg", depth_file_path: "depth.png", instance_file_path: "ids.png" };

const cameraOf = (view: number): Camera => ({
  ...LENS,
  worldFromCamera: walk(view / (VIEWS - 1)).worldFromCamera,
});

async function renderViews(folder: string): Promise<void> {
  const gpu = await openGpu();
  const { width, height } = LENS;
  const { meshes } = sampleRoom();
  const png = (data: Uint16Array): Uint8Array =>
    encode({ width, height, data, channels: 1, depth: 16 }, { zlib: { level: 1 } });
  for (const view of range(VIEWS)) {
    const { color, depth, ids } = await gpu.scoped((scope) => {
      const stack = new FrameStack(scope, [cameraOf(view)]);
      renderMeshes(stack, meshes);
      return stack.read(0);
    });
    await sharp(color, { raw: { width, height, channels: 4 } })
      .removeAlpha()
      .toFile(join(folder, `${view}.jpg`));
    await writeFile(
      join(folder, `${view}.depth.png`),
      png(new Uint16Array(depth.map((metres) => metres * 1000 + 0.5))),
    );
    await writeFile(join(folder, `${view}.ids.png`), png(ids));
  }
}

async function writeCapture(views: string, count: number): Promise<string> {
  const folder = join(views, `capture-${count}`);
  await mkdir(folder);
  const frames = [];
  for (const i of range(count)) {
    const along = Math.floor(i * Math.max(1, VIEWS / count)) % (2 * VIEWS);
    const view = Math.min(along, 2 * VIEWS - 1 - along);
    for (const ending of Object.values(CHANNELS))
      await link(join(views, `${view}.${ending}`), join(folder, `${i}.${ending}`));
    frames.push({
      ...Object.fromEntries(Object.entries(CHANNELS).map(([key, ending]) => [key, `${i}.${ending}`])),
      transform_matrix: toRows(flipCameraAxes(cameraOf(view).worldFromCamera)),
    });
  }
  const { width: w, height: h, fx: fl_x, fy: fl_y, cx, cy } = LENS;
  await writeFile(join(folder, "transforms.json"), JSON.stringify({ w, h, fl_x, fl_y, cx, cy, frames }));
  return folder;
}

async function measure(folder: string): Promise<void> {
  const [start, cpuAtStart] = [performance.now(), process.cpuUsage()];
  const spent = (): string => {
    const { user, system } = process.cpuUsage(cpuAtStart);
    return `${((performance.now() - start) / 1e3).toFixed(1)} s (${((user + system) / 1e6).toFixed(1)} s of CPU)`;
  };
  const capture = await openCapturePath(folder);
  await glimpse(capture);
  const firstPicture = spent();
  const gpu = await openGpu();
  const pack = await loadPack(readPackFile, await nodeRuntime(gpu));
  const { objects, survey } = await reconstruct({ gpu, capture, pack, settings: PRESETS.best });
  const megabytes = Math.round(process.resourceUsage().maxRSS / 1e3);
  console.log(
    `${capture.frames.length} frames, ${survey.views.length} used: first picture in ${firstPicture}, ${objects.length} objects in ${spent()}, ${megabytes} MB at most, on ${gpu.adapter.name}`,
  );
}

const [first, folder] = process.argv.slice(2);
if (first === "--measure") await measure(folder);
else {
  const views = await mkdtemp(join(tmpdir(), "roomwright-bench-"));
  try {
    await renderViews(views);
    for (const count of first ? process.argv.slice(2).map(Number) : [20, 200, 2000]) {
      // In a process of its own, so that the peak of memory is this run's.
      const args = ["scripts/run.js", "bench/long-capture.ts", "--measure", await writeCapture(views, count)];
      execFileSync(process.execPath, args, { stdio: "inherit" });
    }
  } finally {
    await rm(views, { recursive: true });
  }
}
