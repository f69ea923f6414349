import { GraphBuilder } from "../../graph-builder/graph-builder.ts";
import { Module } from "../../graph-builder/module.ts";
import { sam3dCondition, trellisCondition } from "./graphs/conditions.ts";
import { detailFlow } from "./graphs/detail-flow.ts";
import { gaussianDecoder } from "./graphs/gaussian-decoder.ts";
import { meshDecoder } from "./graphs/mesh-decoder.ts";
import { occupancyDecoder } from "./graphs/occupancy-decoder.ts";
import { shapeFlow } from "./graphs/shape-flow.ts";
import type { NetworkName } from "./manifest.ts";
import type { ModelKind } from "./models.ts";
import type { Sizes } from "./sizes.ts";

/** Where a network's weights are, and how it is built. */
export interface Recipe {
  network: NetworkName;
  /** The names that its checkpoint may have. */
  files: string[];
  /** Tensors whose names start otherwise are another network's. */
  prefix?: string;
  build(m: Module, sizes: Sizes, file: string): void;
}

/** Stored, and never read: DINOv2's mask token, and its last norm where a plain one takes its place. */
export const UNREAD = /(^|\.)mask_token$|(^|backbone\.)(layer)?norm\.(weight|bias)$/;

const EMBEDDER = "_base_models.condition_embedder";
const FLOW = "_base_models.generator.reverse_fn.backbone";
const DINO_FILES = ["dinov2_vitl14_reg4_pretrain.pth", "model.safetensors"];

export const RECIPES: Record<ModelKind, Recipe[]> = {
  sam3d: [
    {
      network: "shape-condition",
      files: ["ss_generator.ckpt"],
      prefix: EMBEDDER,
      build: (m, sizes) => sam3dCondition(m, sizes, 1),
    },
    {
      network: "shape-flow",
      files: ["ss_generator.ckpt"],
      prefix: FLOW,
      build: (m, sizes) => shapeFlow(m, sizes, true),
    },
    {
      network: "detail-condition",
      files: ["slat_generator.ckpt"],
      prefix: EMBEDDER,
      build: (m, sizes) => sam3dCondition(m, sizes, 2),
    },
    { network: "detail-flow", files: ["slat_generator.ckpt"], prefix: FLOW, build: detailFlow },
    ...decoders(["ss_decoder.ckpt", "slat_decoder_mesh.ckpt", "slat_decoder_gs.ckpt"]),
  ],
  trellis: [
    {
      network: "shape-flow",
      files: ["ss_flow_img_dit_L_16l8_fp16.safetensors"],
      build: (m, sizes) => shapeFlow(m, sizes, false),
    },
    { network: "detail-flow", files: ["slat_flow_img_dit_L_64l8p2_fp16.safetensors"], build: detailFlow },
    ...decoders([
      "ss_dec_conv3d_16l8_fp16.safetensors",
      "slat_dec_mesh_swin8_B_64l8m256c_fp16.safetensors",
      "slat_dec_gs_swin8_B_64l8gs32_fp16.safetensors",
    ]),
    {
      network: "shape-condition",
      files: DINO_FILES,
      build: (m, sizes, file) =>
        trellisCondition(m, sizes, file.endsWith(DINO_FILES[0]) ? "authors" : "transformers"),
    },
  ],
};

function decoders([occupancy, mesh, gaussians]: string[]): Recipe[] {
  return [
    {
      network: "occupancy-decoder",
      files: [occupancy],
      build: (m, sizes) => occupancyDecoder(m, sizes.occupancy),
    },
    { network: "mesh-decoder", files: [mesh], build: (m, sizes) => meshDecoder(m, sizes.mesh) },
    {
      network: "gaussian-decoder",
      files: [gaussians],
      build: (m, sizes) => gaussianDecoder(m, sizes.gaussians),
    },
  ];
}

export function buildNetwork(
  { prefix, build }: Recipe,
  sizes: Sizes,
  file: string,
  keepsLabels = false,
): GraphBuilder {
  const builder = new GraphBuilder(keepsLabels);
  build(new Module(builder, prefix), sizes, file);
  return builder;
}
