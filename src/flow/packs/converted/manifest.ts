import { z } from "zod";
import { PRECISIONS } from "../../graph-builder/fill-part.ts";
import { MODEL_KINDS } from "./models.ts";
import { sizesSchema } from "./sizes.ts";

const partSchema = z.object({
  file: z.string().regex(/^[\w-]+\.onnx$/),
  bytes: z.int().positive(),
  inputs: z.array(z.string()),
  outputs: z.array(z.string()),
});
/** Its parts, in the order in which they run. */
const network = z.array(partSchema).min(1);

export const convertedManifestSchema = z.object({
  kind: z.enum(MODEL_KINDS),
  name: z.string(),
  /** A hash of the graphs. */
  id: z.string().regex(/^[0-9a-f]{16}$/),
  precision: z.enum(PRECISIONS),
  sizes: sizesSchema,
  networks: z.object({
    "shape-condition": network,
    "shape-flow": network,
    "occupancy-decoder": network,
    /** Without it, stage 1's condition serves both stages. */
    "detail-condition": network.optional(),
    "detail-flow": network,
    "mesh-decoder": network,
    "gaussian-decoder": network,
  }),
});

export type ConvertedManifest = z.infer<typeof convertedManifestSchema>;
export type NetworkName = keyof ConvertedManifest["networks"];
export type Part = z.infer<typeof partSchema>;
