// SAM 3D Objects at reduced width, for holding each part to what upstream's own code gave.
import { join } from "node:path";
import type { Tensor } from "onnxruntime-common";
import { beforeEach, expect } from "vitest";
import { nodeRuntime } from "../cli/node-runtime.ts";
import type { Networks } from "../flow/packs/converted/networks.ts";
import { POSE_TOKENS, type Sizes } from "../flow/packs/converted/sizes.ts";
import type { View } from "../flow/packs/converted/view.ts";
import { openNetworks } from "../flow/packs/load-pack.ts";
import { SH_DC } from "../io/harmonics.ts";
import { convertInMemory } from "./converted-packs.ts";
import { gpu, scope } from "./gpu.ts";
import {
  everyRow,
  HAS_REFERENCE,
  largestDifference,
  NO_REFERENCE,
  REFERENCE,
  readReferenceJson,
  readVectors,
  type Vectors,
} from "./reference-vectors.ts";

async function openReference(): Promise<Networks> {
  const { reduced: sizes } = await readReferenceJson<{ reduced: Sizes }>("config.json");
  const { manifest, readFile } = await convertInMemory(join(REFERENCE, "checkpoints"), {
    sizes,
    precision: "fp32",
    keepsLabels: true,
  });
  return openNetworks(manifest, readFile, await nodeRuntime(gpu));
}

/** Absent where the tests are skipped. */
export const networks = (
  HAS_REFERENCE ? await openReference() : console.warn(`Skipped: ${NO_REFERENCE}.`)
) as Networks;

export function skipWithoutReference(): void {
  beforeEach(({ skip }) => skip(!HAS_REFERENCE, NO_REFERENCE));
}

export function expectNear(
  name: string,
  actual: ArrayLike<number>,
  expected: ArrayLike<number>,
  tolerance: number,
): void {
  const difference = largestDifference(actual, expected);
  if (process.env.SHOW_DIFFERENCES) console.log(`${name}: ${difference.toExponential(1)} of ${tolerance}`);
  expect.soft(difference, name).toBeLessThanOrEqual(tolerance);
}

export function expectGaussians(
  packed: Float32Array,
  vectors: Vectors,
  step: number,
  tolerance: number,
  colourTolerance: number,
): void {
  const fields = { centre: [0, 1, 2], opacity: [3], rotation: [7, 4, 5, 6], scale: [8, 9, 10] };
  for (const [name, columns] of Object.entries(fields))
    expectNear(name, everyRow(packed, 16, step, columns), vectors[`${name}.s${step}`], tolerance);
  const harmonics = everyRow(packed, 16, step, [12, 13, 14]).map((colour) => (colour - 0.5) / SH_DC);
  expectNear("sh_dc", harmonics, vectors[`sh_dc.s${step}`], colourTolerance);
}

export async function floatsIn(buffer: GPUBuffer, count?: number): Promise<Float32Array> {
  return new Float32Array(await gpu.read(buffer, count && count * 4));
}

export function matrix(values: Float32Array, width: number): Tensor {
  return networks.tensor(values, values.length / width, width);
}

export function poseOf(vectors: Vectors, prefix: string): Float32Array {
  return Float32Array.from(Object.keys(POSE_TOKENS).flatMap((name) => [...vectors[`${prefix}.${name}`]]));
}

export async function conditionOf(stage: number): Promise<Tensor> {
  const { tokens } = await readVectors(`condition${stage}`);
  return matrix(tokens as Float32Array, networks.manifest.sizes.conditionWidth);
}

export function viewIn({ "in.rgb": rgb, "in.mask": mask, "in.points_opencv": points }: Vectors): View {
  const [height, width] = mask.shape;
  const buffer = scope.upload(
    Uint8Array.from({ length: mask.length * 4 }, (_, i) => rgb[(i >> 2) * 3 + (i & 3)]),
  );
  const flipped = Float32Array.from(points ?? new Float32Array(rgb.length), (value, i) =>
    i % 3 < 2 ? -value : value,
  );
  return { width, height, mask: mask as Uint8Array, points: flipped, photo: { buffer, first: 0, scale: 1 } };
}
