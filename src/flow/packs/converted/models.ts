export const MODEL_KINDS = ["sam3d", "trellis"] as const;
export type ModelKind = (typeof MODEL_KINDS)[number];

export interface StageSampling {
  timeShift: number;
  /** w in (1 + w) conditional - w unconditional. */
  guidance: number;
}

/** How the two models differ outside their graphs. */
export interface ModelFacts {
  name: string;
  /** The terms of its weights, and a line by which to know their text. */
  licence: { name: string; mark: RegExp };
  /** Whether it takes a point map and gives a pose, has a distilled mode, and drops voxels that are inside. */
  isSam3d: boolean;
  stage1: StageSampling;
  stage2: StageSampling;
  /** They turn stage 2's result into the decoders' latent. */
  latent: { mean: number[]; deviation: number[] };
}

export const MODELS: Record<ModelKind, ModelFacts> = {
  sam3d: {
    name: "SAM 3D Objects",
    licence: { name: "Meta's SAM License", mark: /SAM License/i },
    isSam3d: true,
    stage1: { timeShift: 3, guidance: 7 },
    stage2: { timeShift: 1, guidance: 1 },
    latent: {
      mean: [
        0.12211431, 0.37204156, -1.26521907, -2.05276058, -3.10432536, -0.11294304, -0.85146744, 0.45506954,
      ],
      deviation: [
        2.37326008, 2.13174402, 2.2413953, 2.30589401, 2.1191894, 1.8969511, 2.41684989, 2.08374642,
      ],
    },
  },
  trellis: {
    name: "TRELLIS-image-large",
    licence: {
      name: "Microsoft's MIT License (TRELLIS) and the Apache License 2.0 (DINOv2)",
      mark: /Microsoft Corporation/,
    },
    isSam3d: false,
    stage1: { timeShift: 3, guidance: 5 },
    stage2: { timeShift: 3, guidance: 5 },
    latent: {
      mean: [-2.1687546, -0.004347, -0.1335235, -0.0841807, -0.5271206, 0.7238689, -1.141445, 1.2039363],
      deviation: [2.3776507, 2.3863783, 2.124418, 2.1748552, 2.6639447, 2.3711922, 2.6217446, 2.6845231],
    },
  },
};
