import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import hashWgsl from "#shaders/gpu/hash.wgsl?raw";
import indexWgsl from "#shaders/gpu/index.wgsl?raw";
import castWgsl from "#shaders/layout/fit/cast-rays.wgsl?raw";
import fitWgsl from "#shaders/layout/fit/fit.wgsl?raw";
import latticeWgsl from "#shaders/layout/fit/lattice.wgsl?raw";
import matchWgsl from "#shaders/layout/fit/match-nearest.wgsl?raw";
import reduceWgsl from "#shaders/layout/fit/reduce.wgsl?raw";
import sampleWgsl from "#shaders/layout/fit/sample-pixels.wgsl?raw";
import spreadWgsl from "#shaders/layout/fit/spread-nearest.wgsl?raw";
import gaussianWgsl from "#shaders/splat/gaussian.wgsl?raw";
import objectViewWgsl from "#shaders/volume/object-view.wgsl?raw";
import { Kernel, structPacker } from "../../gpu/kernel.ts";

/** For each body: pixels inside its masks, pixels on their outlines, points of its surface, and views. */
export const [POINTS, RIMS, SURFELS, VIEWS] = [2048, 512, 2048, 64];
/** Cells along a lattice. */
export const SIDE = 24;
/** The sizes of the structs in `fit.wgsl`. */
export const [SAMPLE_FLOATS, SURFEL_FLOATS, TRIAL_FLOATS, SUMS_FLOATS] = [12, 8, 16, 96];
/** The terms that the kernels sum, in the order of `fit.wgsl`. */
export const DATA_TERMS = ["depth", "outline", "empty-space"];

const constants = Object.entries({ POINTS, RIMS, SURFELS, VIEWS, SIDE, SUMS_FLOATS })
  .map(([name, value]) => `const ${name} = ${value}u;`)
  .join("\n");
const shared = [constants, indexWgsl, gaussianWgsl, fitWgsl];

export const samplePixels = new Kernel("layout/fit/sample-pixels", [
  ...shared,
  hashWgsl,
  frameWgsl,
  objectViewWgsl,
  sampleWgsl,
]);
export const [seedNearest, sweepNearest] = ["seed", "sweep"].map(
  (entry) => new Kernel(`layout/fit/spread-nearest ${entry}`, [constants, latticeWgsl, spreadWgsl], entry),
);
export const matchNearest = new Kernel("layout/fit/match-nearest", [
  ...shared,
  frameWgsl,
  latticeWgsl,
  matchWgsl,
]);
export const castRays = new Kernel("layout/fit/cast-rays", [...shared, castWgsl]);
export const reduce = new Kernel("layout/fit/reduce", [...shared, reduceWgsl]);

export const packDraws = structPacker(samplePixels.code, "Draw");
export const packLattices = structPacker(seedNearest.code, "Lattice");
export const packBodies = structPacker(matchNearest.code, "Body");
