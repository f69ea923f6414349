import { mean } from "d3-array";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import compareWgsl from "#shaders/metrics/compare-images.wgsl?raw";
import ssimWgsl from "#shaders/metrics/ssim.wgsl?raw";
import { FrameStack } from "../frames/frame-stack.ts";
import type { RgbdImage } from "../frames/rgbd.ts";
import type { Gpu } from "../gpu/gpu.ts";
import { Kernel } from "../gpu/kernel.ts";
import { type LabelledMesh, renderMeshes } from "../raster/render-meshes.ts";
import type { Lpips } from "./lpips.ts";
import { psnrOf } from "./psnr.ts";

/** Over the pixels where the render or a mask shows an object. A figure is absent where no pixel bears on it. */
export interface ViewComparison {
  maskIou?: number;
  psnr?: number;
  ssim?: number;
  lpips?: number;
  /** Of the unoccluded rendered pixels that have depth: the share within 3 cm of it, and over 5 cm in front of it. */
  depthWithin3cm?: number;
  depthInFront?: number;
}

/** As in `compare-images.wgsl`. */
const [RENDERED, MASKED, NO_DEPTH] = [1 << 16, 1 << 17, 1e9];

const [cutOut, similarity] = ["cut_out", "similarity"].map(
  (entry) => new Kernel(`metrics/${entry}`, [frameWgsl, ssimWgsl, compareWgsl], entry),
);

class Tally {
  pixels = 0;
  masked = 0;
  both = 0;
  squaredError = 0;
  ssim = 0;
  measured = 0;
  within = 0;
  inFront = 0;
  readonly lpips: number[] = [];

  add(label: number, squaredError: number, ssim: number, behind: number): void {
    this.pixels++;
    if (label & MASKED) this.masked++;
    if (label & MASKED && label & RENDERED) this.both++;
    this.squaredError += squaredError;
    this.ssim += ssim;
    if (behind === NO_DEPTH) return;
    this.measured++;
    if (Math.abs(behind) < 0.03) this.within++;
    if (behind > 0.05) this.inFront++;
  }

  get comparison(): ViewComparison {
    const { pixels, measured } = this;
    if (pixels === 0) return {};
    return {
      maskIou: this.masked > 0 ? this.both / pixels : undefined,
      psnr: psnrOf(this.squaredError / pixels),
      ssim: this.ssim / pixels,
      lpips: mean(this.lpips),
      ...(measured > 0 && { depthWithin3cm: this.within / measured, depthInFront: this.inFront / measured }),
    };
  }
}

/** Renders the meshes into each frame, and compares the two: for all objects together, and for each. */
export async function compareViews(
  gpu: Gpu,
  images: Iterable<RgbdImage> | AsyncIterable<RgbdImage>,
  meshes: readonly LabelledMesh[],
  lpips?: Lpips,
): Promise<{ scene: ViewComparison; objects: Map<number, ViewComparison> }> {
  const scene = new Tally();
  const objects = new Map<number, Tally>();
  for await (const image of images) {
    const { scores, pairs } = await scorePixels(gpu, image, meshes);
    const [labels, values] = [new Uint32Array(scores), new Float32Array(scores)];
    const ids = new Uint16Array(image.depth.length).map((_, i) => labels[i * 4]);
    const present = [...new Set(ids)].filter(Boolean);
    for (const id of present) objects.set(id, objects.get(id) ?? new Tally());
    ids.forEach((id, i) => {
      for (const tally of id ? [scene, objects.get(id)] : [])
        tally?.add(labels[i * 4], values[i * 4 + 1], values[i * 4 + 2], values[i * 4 + 3]);
    });
    if (!lpips || present.length === 0) continue;
    const { width } = image.camera;
    scene.lpips.push(await lpips(pairs, width, (i) => ids[i] > 0));
    for (const id of present) objects.get(id)?.lpips.push(await lpips(pairs, width, (i) => ids[i] === id));
  }
  return {
    scene: scene.comparison,
    objects: new Map([...objects].map(([id, tally]) => [id, tally.comparison])),
  };
}

function scorePixels(
  gpu: Gpu,
  image: RgbdImage,
  meshes: readonly LabelledMesh[],
): Promise<{ scores: ArrayBuffer; pairs: Uint8Array }> {
  return gpu.scoped(async (scope) => {
    const [photograph, render] = [0, 1].map(() => new FrameStack(scope, [image.camera]));
    await photograph.write(0, image);
    renderMeshes(render, meshes, "unlit");
    const bindings = {
      ...photograph.buffers,
      params: { hasMasks: Number(Boolean(image.ids)) },
      renderedPixels: render.buffers.pixels,
      renderedColors: render.buffers.colors,
      pairs: scope.buffer(render.pixelCount * 8),
      scores: scope.buffer(render.pixelCount * 16),
    };
    for (const kernel of [cutOut, similarity]) gpu.dispatch(kernel, bindings, render.maxSize);
    return { scores: await gpu.read(bindings.scores), pairs: new Uint8Array(await gpu.read(bindings.pairs)) };
  });
}
