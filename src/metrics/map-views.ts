import { mean } from "d3-array";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import compareWgsl from "#shaders/metrics/compare-rendering.wgsl?raw";
import ssimWgsl from "#shaders/metrics/ssim.wgsl?raw";
import gaussianWgsl from "#shaders/splat/gaussian.wgsl?raw";
import { Kernel } from "../gpu/kernel.ts";
import type { FrameRef, GaussianMap } from "../mapping/gaussian-map.ts";
import { psnrOf } from "./psnr.ts";

/** Over every pixel of a view. One that the map leaves empty is black, at depth 0. */
export interface ViewFigures {
  psnr: number;
  ssim: number;
  /** The mean, in metres, over the pixels that have a true depth. */
  depthError: number;
}

const compare = new Kernel("metrics/compare-rendering", [frameWgsl, gaussianWgsl, ssimWgsl, compareWgsl]);

/** Draws the map from a frame's camera, and compares the two. SSIM takes most of the time, and may be left out. */
export function compareWithFrame(map: GaussianMap, view: FrameRef, withSsim = true): Promise<ViewFigures> {
  const { gpu } = map;
  const { width, height } = view.stack.cameras[view.frame];
  return gpu.scoped(async (scope) => {
    const scores = scope.buffer(width * height * 16);
    const params = { frame: view.stack.uniformOf(view.frame), withSsim: Number(withSsim) };
    await map.draw(view, ({ image }) =>
      gpu.dispatch(compare, { ...view.stack.buffers, image, scores, params }, [width, height]),
    );
    const sums = [0, 0, 0, 0];
    const values = new Float32Array(await gpu.read(scores));
    for (let i = 0; i < values.length; i++) sums[i % 4] += values[i];
    const [squaredError, ssim, depthError, measured] = sums;
    return {
      psnr: psnrOf(squaredError / (width * height)),
      ssim: ssim / (width * height),
      depthError: depthError / (measured || 1),
    };
  });
}

export function meanOfViews(views: readonly ViewFigures[]): ViewFigures {
  const meanOf = (name: keyof ViewFigures): number => mean(views, (view) => view[name]) ?? 0;
  return { psnr: meanOf("psnr"), ssim: meanOf("ssim"), depthError: meanOf("depthError") };
}
