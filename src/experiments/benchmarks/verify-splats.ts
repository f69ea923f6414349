import { range, sum } from "d3-array";
import { lensWithFieldOfView } from "../../geometry/camera.ts";
import { mat4 } from "../../geometry/transform.ts";
import type { Scope } from "../../gpu/scope.ts";
import { GAUSSIAN_FLOATS, PIXEL_FLOATS, packGaussians } from "../../splat/gaussians.ts";
import type { SplatRasterizer } from "../../splat/rasterizer.ts";
import { countWrong, type Finding } from "./benchmark.ts";

/** Places among a Gaussian's floats, and among a pixel's. */
const [MEAN_X, OPACITY, SCALE_X, COLOR] = [0, 3, 8, 12];
const PIXEL_OPACITY = 3;
/** The rasterizer's own, in square pixels. */
const DILATION = 0.3;
const FAINTEST = 1 / 255;

/**
 * An image is linear in the Gaussians' colours. So, where every pixel's gradient is 1, the colours times their
 * gradients add up to the image: the backward pass must weigh each overlap as the forward pass did.
 */
export function colourBalance(
  gaussians: Float32Array,
  image: Float32Array,
  gradients: Float32Array,
): Finding {
  const drawn = sum(image, (value, i) => (i % PIXEL_FLOATS < 3 ? value : 0));
  const implied = sum(gaussians, (value, i) => (i % GAUSSIAN_FLOATS >= COLOR ? value * gradients[i] : 0));
  return {
    what: "% between the image and its gradients",
    error: 100 * Math.abs(implied / drawn - 1),
    limit: 0.1,
  };
}

/** One round Gaussian on the camera's axis, whose image and gradients have closed forms. */
export async function loneGaussian(scope: Scope, rasterizer: SplatRasterizer): Promise<Finding[]> {
  const { gpu } = scope;
  const camera = { ...lensWithFieldOfView(64, 64, 60), worldFromCamera: mat4.identity() };
  const [depth, scale, opacity] = [2, 0.2, 0.8];
  const pixelsPerMetre = camera.fx / depth;
  const variance = (scale * pixelsPerMetre) ** 2 + DILATION;
  const pixels = range(camera.width * camera.height).map((i) => {
    const [dx, dy] = [(i % camera.width) + 0.5 - camera.cx, Math.floor(i / camera.width) + 0.5 - camera.cy];
    const alpha = opacity * Math.exp(-(dx ** 2 + dy ** 2) / (2 * variance));
    // The loss is the opacity, weighed by a ramp, so that moving sideways changes it.
    return { dx, alpha: alpha < FAINTEST ? 0 : alpha, weight: 1 + dx / camera.width };
  });
  const weights = new Float32Array(pixels.length * PIXEL_FLOATS);
  for (const [i, { weight }] of pixels.entries()) weights[i * PIXEL_FLOATS + PIXEL_OPACITY] = weight;
  const gaussian = {
    mean: [0, 0, depth],
    opacity,
    rotation: [0, 0, 0, 1],
    scale: [scale, scale, scale],
    color: [1, 1, 1],
  };
  const gaussians = scope.upload(packGaussians([gaussian]));
  const buffers = await rasterizer.run((render) => {
    const rendering = render(gaussians, [{ camera, firstGaussian: 0, gaussianCount: 1 }]);
    gpu.write(rendering.v_image, weights);
    return [rendering.image, rendering.backward()];
  });
  const image = new Float32Array(await gpu.read(buffers[0], weights.byteLength));
  const gradients = new Float32Array(await gpu.read(buffers[1], GAUSSIAN_FLOATS * 4));
  const slope = (factor: (dx: number) => number): number =>
    sum(pixels, ({ dx, alpha, weight }) => weight * alpha * factor(dx));
  const ratios = [
    gradients[OPACITY] / slope(() => 1 / opacity),
    gradients[MEAN_X] / slope((dx) => (dx * pixelsPerMetre) / variance),
    gradients[SCALE_X] / slope((dx) => ((dx * pixelsPerMetre) / variance) ** 2 * scale),
  ];
  const opacities = image.filter((_, i) => i % PIXEL_FLOATS === PIXEL_OPACITY);
  return [
    { what: "wrong pixels", error: countWrong(opacities, (i) => pixels[i].alpha, 1e-3), limit: 0 },
    {
      what: "% off the exact gradients",
      error: 100 * Math.max(...ratios.map((ratio) => Math.abs(ratio - 1))),
      limit: 1,
    },
  ];
}
