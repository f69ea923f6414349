import { group } from "d3-array";
import { type Checkpoint, CheckpointError } from "../../checkpoints/checkpoint.ts";
import { HALF_OVERFLOW, halvesOf } from "../../checkpoints/number-types.ts";
import { takeStrided } from "../../checkpoints/strided.ts";
import { castTo, encodeOnnx, type OnnxNode } from "./encode-onnx.ts";
import type { GraphPart } from "./graph-builder.ts";

/** How the matrices are stored. All arithmetic is in fp32 either way. */
export const PRECISIONS = ["fp16", "fp32"] as const;
export type Precision = (typeof PRECISIONS)[number];

/** A part's ONNX file. It reads one of the checkpoint's tensors at a time. */
export async function fillPart(
  part: GraphPart,
  { name: file, tensors: stored }: { name: string; tensors: Checkpoint },
  precision: Precision,
): Promise<Uint8Array<ArrayBuffer>> {
  const tensors = [...part.tensors];
  const casts: OnnxNode[] = [];
  for (const [source, weights] of group(part.weights, ({ source }) => source)) {
    const values = await stored.get(source)?.read();
    const largest = values ? largestOf(values) : Number.NaN;
    if (!values || !Number.isFinite(largest))
      throw new CheckpointError(file, `${source} holds a number that is not finite`);
    for (const { name, view, isMatrix } of weights) {
      const data = takeStrided(values, view);
      // A matrix that halves cannot hold stays as it is.
      if (precision === "fp16" && isMatrix && largest < HALF_OVERFLOW) {
        tensors.push({ name: `${name}.fp16`, type: "float16", shape: view.shape, data: halvesOf(data) });
        casts.push({
          operator: "Cast",
          inputs: [`${name}.fp16`],
          output: name,
          attributes: castTo("float32"),
        });
      } else tensors.push({ name, type: "float32", shape: view.shape, data });
    }
  }
  return encodeOnnx({ ...part, tensors, nodes: [...casts, ...part.nodes] });
}

function largestOf(values: Float32Array): number {
  // Without their signs, floats order as their bits do, and NaN comes last.
  const bits = new Int32Array(values.buffer, values.byteOffset, values.length);
  let largest = 0;
  for (let i = 0; i < bits.length; i++) largest = Math.max(largest, bits[i] & 0x7fffffff);
  return new Float32Array(Int32Array.of(largest).buffer)[0];
}
