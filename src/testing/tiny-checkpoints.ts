import { range } from "d3-array";
import type { ModelKind } from "../flow/packs/converted/models.ts";
import { shapesOf, TINY_SIZES, writeRandomCheckpoints } from "./random-checkpoints.ts";

/** A convolution that copies the first of four or eight inputs to its first `outputs` outputs, and gives the rest nothing. */
function copying(outputs: number, inputs: number, gain: number): number[] {
  const CENTRE_TAP = 13;
  return range(32 * inputs * 27).map((i) =>
    i < outputs * inputs * 27 && i % (inputs * 27) === CENTRE_TAP ? gain : 0,
  );
}

/**
 * Tiny checkpoints that always make a block of 4³ voxels in the cube's middle. Left to chance they scatter
 * thousands over the grid, which takes minutes. So stage 1's position table marks the block, and its decoder passes that on.
 * A high `threshold` leaves no voxel occupied.
 */
export function writeTinyCheckpoints(folder: string, kind: ModelKind, threshold = 0.5): Promise<void> {
  const MIDDLE = 0x888;
  const first = (value: number): number[] => [value, 0, 0, 0, 0, 0, 0, 0];
  const fixed: [RegExp, number[]][] = [
    [
      /^ss_(flow.* |gen.*shape\.)pos_emb$/,
      range(4096).flatMap((token) => first(token === MIDDLE ? 60 : -60)),
    ],
    [/^ss_(flow.* |gen.*shape\.)out_layer\.weight$/, first(kind === "trellis" ? -3 : 3)],
    [/^ss_dec.* input_layer\.weight$/, copying(1, 8, 10)],
    [/^ss_dec.*\.conv\.weight$/, copying(8, 4, 1)],
    [/^ss_dec.* out_layer\.2\.weight$/, copying(1, 4, 1)],
    [/^ss_dec.* out_layer\.2\.bias$/, [-threshold]],
    [/^slat_dec.*mesh.* out_layer\.bias$/, [-3]],
  ];
  return writeRandomCheckpoints(
    folder,
    shapesOf(kind, TINY_SIZES),
    (file, name) => fixed.find(([pattern]) => pattern.test(`${file} ${name}`))?.[1],
  );
}
