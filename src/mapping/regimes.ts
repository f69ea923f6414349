/** How a map learns from its frames. The fields but the first are those of `loss.wgsl` and `adam.wgsl`. */
export interface Regime {
  /** The side, in pixels, of the smallest block that is seeded. */
  finest: number;
  depthWeight: number;
  /** Adam's rates: along the surface and off it in standard deviations, and out of its plane in radians. */
  slideRate: number;
  liftRate: number;
  tiltRate: number;
  /** The share of its distance from the measured surface that a Gaussian closes in a step. */
  pull: number;
  /** What a frame that sees past a Gaussian takes from its opacity's logit. */
  carve: number;
  /** The share of the colour's rate that is left when the frame does not show the Gaussian's own surface. */
  blindShare: number;
  /** A Gaussian learns less while its standard deviation is under this many pixels. */
  resolvedPixels: number;
}

export const REGIMES = {
  /** Frames that agree with each other: Gaussians are held on the measured surface, and keep its colour. */
  pinned: {
    finest: 1,
    depthWeight: 0.002,
    slideRate: 0.04,
    liftRate: 0.005,
    tiltRate: 0.008,
    pull: 0.1,
    carve: 0.5,
    blindShare: 0,
    resolvedPixels: 0.5,
  },
  /** A hand-held capture, whose depth, poses and colour disagree by pixels: larger Gaussians, free to make up for it. */
  loose: {
    finest: 2,
    depthWeight: 0.0005,
    slideRate: 0.1,
    liftRate: 0.1,
    tiltRate: 0.04,
    pull: 0.02,
    carve: 0.1,
    blindShare: 1,
    resolvedPixels: 0.1,
  },
} satisfies Record<string, Regime>;
