import { onnxModel } from "./onnx-model.ts";

/** Graphs with SAM 2's inputs and outputs, and their weights. The best of three masks is all that has the click's hue. */
export function tinySegmenter(): Uint8Array[] {
  const embeddings = "image_embeddings.2";
  const encoder = onnxModel({
    inputs: ["pixel_values"],
    outputs: [embeddings],
    nodes: [
      ["AveragePool", ["pixel_values"], "small", { kernel_shape: [4, 4], strides: [4, 4] }],
      ["Add", ["small", "black"], "positive"],
      ["LpNormalization", ["positive"], embeddings, { axis: 1 }],
    ],
    external: {
      location: "vision_encoder.onnx_data",
      tensors: { black: { dims: [3, 1, 1], values: [2.12, 2.04, 1.81] } },
    },
  });
  const decoder = onnxModel({
    inputs: [embeddings, "input_points", "input_labels", "input_boxes"],
    integers: ["input_labels"],
    outputs: ["iou_scores", "pred_masks"],
    nodes: [
      ["Div", ["input_points", "half"], "scaled"],
      ["Sub", ["scaled", "one"], "grid"],
      ["GridSample", [embeddings, "grid"], "clicked"],
      ["Sub", [embeddings, "clicked"], "difference"],
      ["ReduceL2", ["difference"], "distance", { axes: [1] }],
      ["Sub", ["tolerances", "distance"], "pred_masks"],
      ["Mul", ["scores", "one"], "iou_scores"],
    ],
    external: {
      location: "prompt_encoder_mask_decoder.onnx_data",
      tensors: {
        half: { dims: [1], values: [512] },
        one: { dims: [1], values: [1] },
        tolerances: { dims: [1, 1, 3, 1, 1], values: [9, 0.1, -9] },
        scores: { dims: [1, 1, 3], values: [0.3, 0.9, 0.95] },
      },
    },
  });
  return [...encoder, ...decoder];
}
