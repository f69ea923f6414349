import { interpolateInferno, interpolateRdBu } from "d3-scale-chromatic";

/** How a frame's residuals are coloured. */
export const RESIDUAL_RAMPS = {
  /** The mean of the channels' differences, from 0 to `most`. */
  color: { most: 0.4, colourAt: interpolateInferno },
  /** The render's depth less the measured one, from minus `most` metres to plus. */
  depth: { most: 0.05, colourAt: interpolateRdBu },
};

/** A depth residual under this counts as a match. */
export const MATCH_METRES = 0.01;
