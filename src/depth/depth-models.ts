import type { HubModel } from "../weights/weights.ts";

/** The first is the one to suggest: it knows how large things are, and the second does not. */
export const DEPTH_MODELS = {
  "moge-2": {
    name: "MoGe-2 small",
    repository: "Ruicheng/moge-2-vits-normal-onnx",
    revision: "e50ffda41565591092adea54c6ac83d6212e1e23",
    megabytes: 141,
    files: [
      { path: "model.onnx", sha256: "24eacb5dc7a2c54c7bc98f7de085ffbed79ad006ea5b664c2c2cdc02ff3a52f0" },
    ],
  },
  "depth-anything-v2": {
    name: "Depth Anything V2 small",
    repository: "onnx-community/depth-anything-v2-small",
    revision: "4472b7362082ad9968fee890ca0f1e5aca36b93d",
    megabytes: 99,
    files: [{ path: "onnx/model.onnx" }],
  },
} satisfies Record<string, HubModel>;

export type DepthModelKey = keyof typeof DEPTH_MODELS;

export const isDepthModelKey = (text: string): text is DepthModelKey => Object.hasOwn(DEPTH_MODELS, text);
