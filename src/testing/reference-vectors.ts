import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { listSafetensors } from "../checkpoints/open-safetensors.ts";
import { openFile } from "../cli/checkpoint-folder.ts";

/** Narrow checkpoints with random weights, and what SAM 3D Objects' own code computes from them. They are not in the repository. */
export const REFERENCE =
  process.env.SAM3D_REFERENCE ?? resolve(import.meta.dirname, "../../../shared/data/sam3d-reference");
export const HAS_REFERENCE = existsSync(REFERENCE);
export const NO_REFERENCE = `SAM 3D's reference vectors are not in ${REFERENCE}; set SAM3D_REFERENCE`;

const ARRAYS = { F32: Float32Array, I32: Int32Array, U8: Uint8Array };

export type Vectors = Record<string, (Float32Array | Int32Array | Uint8Array) & { shape: number[] }>;

export async function readVectors(name: string): Promise<Vectors> {
  const file = await openFile(join(REFERENCE, "vectors", `${name}.safetensors`));
  const vectors: Vectors = {};
  for (const { name, dtype, shape, start, end } of await listSafetensors(file)) {
    const { buffer } = await file.read(start, end - start);
    vectors[name] = Object.assign(new ARRAYS[dtype as keyof typeof ARRAYS](buffer), { shape });
  }
  return vectors;
}

export async function readReferenceJson<T>(name: string): Promise<T> {
  return JSON.parse(await readFile(join(REFERENCE, name), "utf8"));
}

/** Rows 0, `step`, 2 `step` and so on, of `width` numbers each; or only some of their columns. */
export function everyRow(
  values: ArrayLike<number>,
  width: number,
  step: number,
  columns?: number[],
): number[] {
  const rows = Array.from({ length: Math.ceil(values.length / width / step) }, (_, i) => i * step);
  const kept = columns ?? [...Array(width).keys()];
  return rows.flatMap((row) => kept.map((column) => values[row * width + column]));
}

/** NaN must meet NaN, and the lengths must agree, or it is infinite. */
export function largestDifference(actual: ArrayLike<number>, expected: ArrayLike<number>): number {
  let largest = actual.length === expected.length && actual.length > 0 ? 0 : Infinity;
  for (let i = 0; i < expected.length; i++) {
    const difference = Math.abs(actual[i] - expected[i]);
    if (!Object.is(actual[i], expected[i]))
      largest = Math.max(largest, Number.isNaN(difference) ? Infinity : difference);
  }
  return largest;
}
