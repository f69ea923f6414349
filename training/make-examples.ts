// Writes the built-in pack's training examples; docs/built-in-pack.md has the commands.
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { program } from "commander";
import { openGpu } from "../src/cli/open-gpu.ts";
import { trainingExample } from "../src/experiments/training-example.ts";
import { drawShape, meshListSchema, splitMeshes } from "../src/experiments/training-shapes.ts";
import type { Mesh } from "../src/geometry/mesh.ts";
import { Random } from "../src/geometry/random.ts";
import { readPlyMesh } from "../src/io/ply-mesh.ts";

const VALIDATION_EXAMPLES = 96;

program
  .name("npm run pack:examples --")
  .argument("<manifest>", "a manifest.json that lists PLY meshes beside it")
  .requiredOption("--out <dir>", "where to write; examples already there are kept")
  .option("--count <n>", "scenes to try", Number, 6000)
  .parse();
const [manifest] = program.args;
const { out, count } = program.opts<{ out: string; count: number }>();

const gpu = await openGpu();
const { training, validation } = splitMeshes(
  meshListSchema.parse(JSON.parse(await readFile(manifest, "utf8"))),
);
const load = async (file: string): Promise<Mesh> =>
  readPlyMesh(new Uint8Array(await readFile(join(dirname(manifest), file))).buffer);

const sets = [
  ["validation", validation, Math.min(count, VALIDATION_EXAMPLES)],
  ["training", training, count],
] as const;
for (const [stream, [name, entries, size]] of sets.entries()) {
  await mkdir(join(out, name), { recursive: true });
  for (let index = 0; index < size; index++) {
    const path = join(out, name, `${index}.gz`);
    if (existsSync(path)) continue;
    const random = new Random(stream, index);
    const parts = await trainingExample(gpu, await drawShape(entries, load, random), random);
    if (!parts) continue;
    await writeFile(`${path}.part`, gzipSync(Buffer.concat(parts), { level: 2 }));
    await rename(`${path}.part`, path);
    if (index % 100 === 0) console.log(`${name}: ${index} of ${size}`);
  }
}
