import { sum } from "d3-array";
import { basename } from "pathe";
import { type Checkpoint, CheckpointError, type RandomAccessFile } from "../../../checkpoints/checkpoint.ts";
import { openCheckpoint } from "../../../checkpoints/open-checkpoint.ts";
import { countOf } from "../../../checkpoints/strided.ts";
import { digestOf } from "../../digest.ts";
import { fillPart, type Precision } from "../../graph-builder/fill-part.ts";
import type { GraphBuilder, GraphPart } from "../../graph-builder/graph-builder.ts";
import { PackError } from "../../pack.ts";
import { MANIFEST } from "../manifest.ts";
import { type ConvertedManifest, convertedManifestSchema, type Part } from "./manifest.ts";
import { MODEL_KINDS, MODELS, type ModelKind } from "./models.ts";
import { buildNetwork, RECIPES, type Recipe, UNREAD } from "./recipes.ts";
import type { Sizes } from "./sizes.ts";

export interface CheckpointFolder {
  name: string;
  paths: readonly string[];
  open(path: string): Promise<RandomAccessFile>;
}

export interface ConvertOptions {
  sizes: Sizes;
  precision: Precision;
  write(name: string, bytes: Uint8Array): Promise<void>;
  /** It is called after each file, and stops the conversion if it throws. */
  onProgress?(network: string, fraction: number): void;
  /** Whether the graphs also give their intermediate results. */
  keepsLabels?: boolean;
}

/** The model that the folder holds the most files of. */
export function modelIn({ name, paths }: CheckpointFolder): ModelKind {
  const found = MODEL_KINDS.map((kind) => sum(RECIPES[kind], (recipe) => pathsOf(recipe, paths).length));
  if (Math.max(...found) > 0) return MODEL_KINDS[found.indexOf(Math.max(...found))];
  const examples = MODEL_KINDS.map((kind) => `${MODELS[kind].name} (${RECIPES[kind][0].files[0]})`);
  throw new PackError(`${name} holds no checkpoints of ${examples.join(" or ")}.`);
}

/** Checks every checkpoint, then writes the pack a file at a time, with its manifest last. */
export async function convertCheckpoints(
  folder: CheckpointFolder,
  { sizes, precision, write, onProgress, keepsLabels }: ConvertOptions,
): Promise<ConvertedManifest> {
  const kind = modelIn(folder);
  const jobs = [];
  for (const recipe of RECIPES[kind]) {
    const file = await folder.open(onlyPathOf(recipe, folder));
    const checkpoint = { name: file.name, tensors: await openCheckpoint(file) };
    const builder = buildNetwork(recipe, sizes, file.name, keepsLabels);
    checkTensors(checkpoint, builder, recipe);
    jobs.push(...builder.parts().map((part) => ({ network: recipe.network, checkpoint, part })));
  }

  const weightsIn = ({ weights }: GraphPart): number => sum(weights, ({ view }) => countOf(view.shape));
  const total = sum(jobs, ({ part }) => weightsIn(part));
  const networks: Record<string, Part[]> = {};
  const digests: string[] = [];
  let done = 0;
  for (const { network, checkpoint, part } of jobs) {
    const file = `${network}-${part.name}.onnx`;
    const bytes = await fillPart(part, checkpoint, precision);
    await write(file, bytes);
    digests.push(await digestOf(bytes));
    const [inputs, outputs] = [part.inputs, part.outputs].map((values) => values.map(({ name }) => name));
    networks[network] = [...(networks[network] ?? []), { file, bytes: bytes.length, inputs, outputs }];
    done += weightsIn(part);
    onProgress?.(network, done / total);
  }
  const id = (await digestOf(digests.join())).slice(0, 16);
  const manifest = convertedManifestSchema.parse({
    kind,
    name: MODELS[kind].name,
    id,
    precision,
    sizes,
    networks,
  });
  await write(MANIFEST, new TextEncoder().encode(JSON.stringify({ version: 1, ...manifest }, null, 2)));
  return manifest;
}

function pathsOf({ files }: Recipe, paths: readonly string[]): string[] {
  const byName = files.map((file) => paths.filter((path) => basename(path) === file));
  return byName.find(({ length }) => length > 0) ?? [];
}

function onlyPathOf(recipe: Recipe, { name, paths }: CheckpointFolder): string {
  const found = pathsOf(recipe, paths);
  if (found.length === 1) return found[0];
  throw new PackError(
    found.length
      ? `${name} holds both ${found[0]} and ${found[1]}. Give the folder of the one that you mean.`
      : `${name} has no ${recipe.files.join(" or ")}.`,
  );
}

function checkTensors(
  { name: file, tensors }: { name: string; tensors: Checkpoint },
  { sources }: GraphBuilder,
  { prefix = "" }: Recipe,
): void {
  const refuse = (reason: string): never => {
    throw new CheckpointError(file, `${reason}. It is another model's file, or has other sizes`);
  };
  for (const [name, shape] of sources) {
    const stored = tensors.get(name) ?? refuse(`it has no tensor ${name}`);
    if (String(stored.shape) !== String(shape))
      refuse(`${name} is ${stored.shape.join(" x ")}, and should be ${shape.join(" x ")}`);
  }
  // One left over would be a layer that the graph leaves out.
  for (const name of tensors.keys())
    if (name.startsWith(prefix) && !sources.has(name) && !UNREAD.test(name))
      refuse(`its tensor ${name} has no place`);
}
