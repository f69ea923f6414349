// Converts random checkpoints of SAM 3D Objects' full size, loads every graph, and runs each kind of network once.
//   node scripts/run.js bench/full-size-pack.ts FOLDER [SHAPES.json]
// It needs 19 GB in FOLDER while it runs. SHAPES.json is {checkpoint: {tensor: shape}}, by default what the graphs ask for.
import { execFileSync } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { range, sum } from "d3-array";
import { nodeRuntime } from "../src/cli/node-runtime.ts";
import { openGpu } from "../src/cli/open-gpu.ts";
import { Graph } from "../src/flow/onnx.ts";
import { decodeCells } from "../src/flow/packs/converted/decode-cells.ts";
import { occupancyInputs } from "../src/flow/packs/converted/decode-occupancy.ts";
import { detailTables } from "../src/flow/packs/converted/detail-stage.ts";
import { timeWaves } from "../src/flow/packs/converted/guided-flow.ts";
import type { ConvertedManifest, NetworkName } from "../src/flow/packs/converted/manifest.ts";
import type { Tensors } from "../src/flow/packs/converted/networks.ts";
import { PICTURE, RELEASE_SIZES } from "../src/flow/packs/converted/sizes.ts";
import { Voxels } from "../src/flow/packs/converted/voxels.ts";
import { openNetworks } from "../src/flow/packs/load-pack.ts";
import { readManifest } from "../src/flow/packs/manifest.ts";
import { Random } from "../src/geometry/random.ts";
import { shapesOf, writeRandomCheckpoints } from "../src/testing/random-checkpoints.ts";

const COMMAND = resolve(import.meta.dirname, "../bin/roomwright.js");
const PRINT_USAGE =
  "data:text/javascript,process.on('exit',()=>console.log(JSON.stringify(process.resourceUsage())))";

const [parent, shapesPath] = process.argv.slice(2);
const folder = await mkdtemp(join(parent, "full-size-"));
const [checkpoints, pack] = [join(folder, "checkpoints"), join(folder, "pack")];
const cpuSeconds = (usage: NodeJS.ResourceUsage): number => (usage.userCPUTime + usage.systemCPUTime) / 1e6;
const gigabytes = (bytes: number): string => `${(bytes / 1e9).toFixed(2)} GB`;

function report(what: string, usage: NodeJS.ResourceUsage, since = 0): void {
  console.log(
    `${what}: ${(cpuSeconds(usage) - since).toFixed(0)} CPU s; peak memory so far ${gigabytes(usage.maxRSS * 1024)}`,
  );
}

async function measure(what: string, work: () => Promise<unknown>): Promise<void> {
  const since = cpuSeconds(process.resourceUsage());
  await work();
  report(what, process.resourceUsage(), since);
}

function requireFinite(name: string, values: Float32Array): void {
  if (!values.every(Number.isFinite) || !values.some(Boolean))
    throw new Error(`${name} is not finite, or is all zero.`);
}

try {
  const shapes = shapesPath
    ? JSON.parse(await readFile(shapesPath, "utf8"))
    : shapesOf("sam3d", RELEASE_SIZES);
  await measure("Random checkpoints", () => writeRandomCheckpoints(checkpoints, shapes));
  const printed = execFileSync(process.execPath, [
    "--import",
    PRINT_USAGE,
    COMMAND,
    "pack",
    checkpoints,
    "--out",
    pack,
  ]);
  report("The pack command, in its own process", JSON.parse(String(printed).trim().split("\n").at(-1) ?? ""));
  await rm(checkpoints, { recursive: true });

  const read = (name: string): Promise<Uint8Array> => readFile(join(pack, name));
  const manifest = (await readManifest(read)) as ConvertedManifest;
  const runtime = await nodeRuntime(await openGpu());
  for (const [name, parts] of Object.entries(manifest.networks)) {
    const sizes = parts.map(({ bytes }) => bytes);
    const what = `${name}: ${parts.length} graphs, ${gigabytes(sum(sizes))}, the largest ${gigabytes(Math.max(...sizes))}`;
    await measure(`${what}, loaded on ${runtime.provider}`, async () => {
      for (const { file } of parts)
        await (await Graph.load(runtime, await read(file), { isLarge: true })).release();
    });
  }

  const networks = openNetworks(manifest, read, runtime);
  const random = new Random(0);
  const floats = (count: number): Float32Array => Float32Array.from({ length: count }, random.normal);
  const noise = (rows: number, width: number): Tensors[string] =>
    networks.tensor(floats(rows * width), rows, width);
  const pass = (network: NetworkName, inputs: Tensors, ...wanted: string[]): Promise<void> =>
    measure(`One finite pass of ${network}`, () =>
      runtime.gpu.scoped(async (scope) => {
        const outputs = await networks.run(scope, network, inputs, wanted);
        for (const name of wanted) requireFinite(name, (await outputs[name].getData()) as Float32Array);
      }),
    );
  const time = timeWaves(networks, 0.25);
  const isInShell = (cell: number): boolean =>
    Math.abs(Math.hypot((cell >> 12) - 31.5, ((cell >> 6) & 63) - 31.5, (cell & 63) - 31.5) - 30) < 0.87;
  const voxels = Voxels.ofCells(64, range(64 ** 3).filter(isInShell));
  console.log(`Stage 2 has ${voxels.count} voxels, and ${voxels.pooled().pooled.count} tokens`);

  const state = { x: noise(4096, 8), pose: noise(1, 13), time, stride: timeWaves(networks, 0) };
  await pass("shape-flow", { ...state, condition: noise(7528, 1024) }, "velocity.x", "velocity.pose");
  const detail = { ...detailTables(networks, voxels), x: noise(voxels.count, 8), time };
  await pass("detail-flow", { ...detail, condition: noise(5496, 1024) }, "velocity.x");
  const pictures = ["picture.crop", "picture.full", "points.crop", "points.full"].map((name) => [
    name,
    noise(PICTURE ** 2, 4),
  ]);
  await pass("shape-condition", Object.fromEntries(pictures), "condition");
  await pass("occupancy-decoder", occupancyInputs(networks, floats(4096 * 8)).inputs, "logits");
  await measure("One finite pass of mesh-decoder", () =>
    decodeCells(networks, voxels, floats(voxels.count * 8), async (_, tile) =>
      requireFinite("cells", (await tile.getData()) as Float32Array),
    ),
  );
} finally {
  await rm(folder, { recursive: true, force: true });
}
