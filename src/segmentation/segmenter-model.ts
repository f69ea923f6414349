import type { HubModel } from "../weights/weights.ts";

/** Each has its weights in a file beside it. */
export const GRAPHS = ["vision_encoder", "prompt_encoder_mask_decoder"];

/** Ravi et al. 2024; Apache-2.0. */
export const SEGMENTER_MODEL: HubModel = {
  name: "SAM 2.1 tiny",
  repository: "onnx-community/sam2.1-hiera-tiny-ONNX",
  revision: "814a066640debee5a91e70aa401fb8e17e030503",
  megabytes: 156,
  files: GRAPHS.flatMap((name) => [{ path: `onnx/${name}.onnx` }, { path: `onnx/${name}.onnx_data` }]),
};
