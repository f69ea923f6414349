import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import indexWgsl from "#shaders/gpu/index.wgsl?raw";
import adamWgsl from "#shaders/layout/adam/adam.wgsl?raw";
import gatherWgsl from "#shaders/layout/adam/gather.wgsl?raw";
import imageLossWgsl from "#shaders/layout/adam/image-loss.wgsl?raw";
import layoutWgsl from "#shaders/layout/adam/layout.wgsl?raw";
import outlineWgsl from "#shaders/layout/adam/outline.wgsl?raw";
import penetrationWgsl from "#shaders/layout/adam/penetration.wgsl?raw";
import placeWgsl from "#shaders/layout/adam/place.wgsl?raw";
import reduceWgsl from "#shaders/layout/adam/reduce.wgsl?raw";
import gaussianWgsl from "#shaders/splat/gaussian.wgsl?raw";
import viewsWgsl from "#shaders/splat/views.wgsl?raw";
import { Kernel, structPacker } from "../../gpu/kernel.ts";

/** Gaussians an object. */
export const PROXY_SIZE = 2048;
/** Those of them that are tested for penetration. */
export const PROBES = 128;
/** Splats whose gradients one thread sums. */
export const BLOCK_SIZE = 64;
export const MAX_CROP_SIDE = 96;
export const NO_OBJECT = 0xfffffffe;
export const EVERY_OBJECT = 0xffffffff;

/** The sizes of the structs in `layout.wgsl`. */
export const TWIST_BYTES = 32;
export const CROP_BYTES = 40;
export const CONTACT_BYTES = 80;
export const LOSS_FLOATS = 16;
export const STATE_FLOATS = 20;

const constants = Object.entries({ PROXY_SIZE, PROBES, BLOCK_SIZE, MAX_CROP_SIDE, NO_OBJECT, EVERY_OBJECT });
const shared = [
  ...constants.map(([name, value]) => `const ${name} = ${value}u;`),
  indexWgsl,
  gaussianWgsl,
  layoutWgsl,
];

export const boundMask = new Kernel("layout/outline bound", [...shared, frameWgsl, outlineWgsl], "bound");
export const measureMask = new Kernel(
  "layout/outline measure",
  [...shared, frameWgsl, outlineWgsl],
  "measure",
);
export const place = new Kernel("layout/place", [...shared, placeWgsl]);
export const imageLoss = new Kernel("layout/image-loss", [...shared, frameWgsl, imageLossWgsl]);
export const reduce = new Kernel("layout/reduce", [...shared, viewsWgsl, reduceWgsl]);
export const penetration = new Kernel("layout/penetration", [...shared, penetrationWgsl]);
export const gather = new Kernel("layout/gather", [...shared, gatherWgsl]);
export const adam = new Kernel("layout/adam", [...shared, adamWgsl]);

export const packCrops = structPacker(layoutWgsl, "Crop");
export const packBodies = structPacker(layoutWgsl, "Body");
export const packStates = structPacker(layoutWgsl, "State");
