import { onnxModel } from "../../src/testing/onnx-model.ts";

/** An ONNX graph that takes the place of LPIPS weights: the Euclidean distance between two images. */
export function distanceGraph(): Uint8Array {
  return onnxModel({
    inputs: ["a", "b"],
    outputs: ["y"],
    nodes: [
      ["Sub", ["a", "b"], "d"],
      ["ReduceL2", ["d"], "y"],
    ],
  })[0];
}
