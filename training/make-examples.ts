// Writes the built-in pack's training examples; docs/built-in-pack.md has the commands.
import { existsSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { program } from "commander";
import { openGpu } from "../src/cli/open-gpu.ts";
import { trainingExample } from "../src/experiments/training-example.ts";
import { drawShape, splitMeshes } from "../src/experiments/training-shapes.ts";
import { Random } from "../src/geometry/random.ts";
import { listMeshes, loadMesh } from "./mesh-folder.ts";

const VALIDATION_EXAMPLES = 96;

program
  .name("npm run pack:examples --")
  .argument("<folder>", "GLB, glTF, OBJ or PLY meshes, +Y up")
  .requiredOption("--out <dir>", "where to write; examples already there are kept")
  .option("--count <n>", "scenes to try", Number, 6000)
  .parse();
const [folder] = program.args;
const { out, count } = program.opts<{ out: string; count: number }>();

const { training, validation } = splitMeshes(await listMeshes(folder));
const gpu = await openGpu();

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
    const parts = await trainingExample(
      gpu,
      await drawShape(entries, (file) => loadMesh(join(folder, file)), random),
      random,
    );
    if (!parts) continue;
    await writeFile(`${path}.part`, gzipSync(Buffer.concat(parts), { level: 2 }));
    await rename(`${path}.part`, path);
    if (index % 100 === 0) console.log(`${name}: ${index} of ${size}`);
  }
}
