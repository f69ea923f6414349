import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { group } from "d3-array";
import { countOf } from "../checkpoints/strided.ts";
import type { ModelKind } from "../flow/packs/converted/models.ts";
import { buildNetwork, RECIPES } from "../flow/packs/converted/recipes.ts";
import type { Sizes } from "../flow/packs/converted/sizes.ts";
import { Random } from "../geometry/random.ts";
import { saveSafetensors, saveTorch, type TensorToSave } from "./checkpoint-files.ts";

/** By file, then by tensor. */
export type Shapes = Record<string, Record<string, readonly number[]>>;

const narrow = { width: 8, blocks: 1, heads: 1, mlpRatio: 4 };

/** As small as the networks can be, with every kind of layer. */
export const TINY_SIZES: Sizes = {
  dino: narrow,
  points: { ...narrow, blocks: 1, mlpRatio: 2 },
  conditionWidth: 8,
  stage1: narrow,
  // More blocks than one file holds.
  stage2: { ...narrow, blocks: 5, ioWidth: 4 },
  occupancy: { channels: [4, 4, 4], resBlocks: 1, middleBlocks: 0 },
  gaussians: { ...narrow, blocks: 2, window: 8, perVoxel: 2 },
  mesh: { ...narrow, width: 32, blocks: 2, window: 8, normGroups: 2 },
};

/** The tensors that the graphs ask for. */
export function shapesOf(kind: ModelKind, sizes: Sizes): Shapes {
  return Object.fromEntries(
    [...group(RECIPES[kind], ({ files }) => files[0])].map(([file, recipes]) => [
      file,
      Object.fromEntries(recipes.flatMap((recipe) => [...buildNetwork(recipe, sizes, file).sources])),
    ]),
  );
}

/** A prime, so that no two rows of a matrix are alike. Drawing billions of numbers would take minutes. */
const POOL = 100_003;

/** Writes checkpoints whose layers keep their inputs' size. `fixed` may give any tensor's numbers, which then repeat. */
export async function writeRandomCheckpoints(
  folder: string,
  shapes: Shapes,
  fixed: (file: string, name: string) => number[] | undefined = () => undefined,
): Promise<void> {
  const random = new Random(0);
  const pool = Float32Array.from({ length: POOL }, random.normal);
  const draw = (name: string, shape: readonly number[], given?: number[]): Float32Array => {
    const values = new Float32Array(countOf(shape));
    const isGain = /gamma$|lambda1$/.test(name) || (name.endsWith("weight") && shape.length === 1);
    const spread = name.endsWith("weight") && !isGain ? Math.sqrt(shape[0] / values.length) : 0.1;
    const [numbers, start] = given ? [given, 0] : [pool, random.integer(0, POOL)];
    const [factor, centre] = given ? [1, 0] : [spread, Number(isGain)];
    for (let i = 0; i < values.length; i++)
      values[i] = centre + factor * numbers[(start + i) % numbers.length];
    return values;
  };
  await mkdir(folder, { recursive: true });
  for (const [file, own] of Object.entries(shapes)) {
    const tensors: Record<string, TensorToSave> = {};
    for (const [name, shape] of Object.entries(own))
      tensors[name] = { shape, values: () => draw(name, shape, fixed(file, name)) };
    if (file.endsWith(".safetensors")) await saveSafetensors(join(folder, file), tensors);
    else
      await saveTorch(join(folder, file), tensors, { under: file.includes("generator") ? "state_dict" : "" });
  }
}
