import indexWgsl from "#shaders/gpu/index.wgsl?raw";
import gaussianWgsl from "#shaders/splat/gaussian.wgsl?raw";
import cutAwayWgsl from "#shaders/studio/cut-away.wgsl?raw";
import presentWgsl from "#shaders/studio/present-splats.wgsl?raw";
import type { Camera } from "../../../geometry/camera.ts";
import type { Gpu } from "../../../gpu/gpu.ts";
import { Kernel } from "../../../gpu/kernel.ts";
import type { Scope } from "../../../gpu/scope.ts";
import { GAUSSIAN_FLOATS } from "../../../splat/gaussians.ts";
import { SplatRasterizer } from "../../../splat/rasterizer.ts";
import { Workspace } from "../../../splat/workspace.ts";
import { type CutAway, cubeFromScene } from "./cut-away.ts";

/** Premultiplied sRGB, and inverse depth, which is 0 where there is no surface. */
export type PictureTextures = Record<"color" | "depth", GPUTexture>;

const cut = new Kernel("studio/cut-away", [indexWgsl, gaussianWgsl, cutAwayWgsl]);
const present = new Kernel("studio/present-splats", [gaussianWgsl, presentWgsl]);

export function pictureTextures(scope: Scope, size: [number, number]): PictureTextures {
  const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.TEXTURE_BINDING;
  return {
    color: scope.texture({ size, usage, format: "rgba8unorm" }),
    depth: scope.texture({ size, usage, format: "rgba16float" }),
  };
}

/** Draws a map for the viewport with the rasterizer that trained it, so that what is shown is what is scored. */
export class SplatPicture {
  readonly #rasterizer: SplatRasterizer;
  readonly #workspace: Workspace;
  #map?: Float32Array;

  constructor(readonly gpu: Gpu) {
    this.#rasterizer = new SplatRasterizer(gpu);
    this.#workspace = new Workspace(gpu);
  }

  /** `map` is an `array<Gaussian>`. */
  show(map: Float32Array, { planes, floor, lid }: CutAway): void {
    const { gpu } = this;
    const [whole, shown] = ["whole", "shown"].map((name) => this.#workspace.buffer(name, map.byteLength));
    if (map !== this.#map) gpu.write(whole, map);
    this.#map = map;
    const matrices = this.#workspace.buffer("boxes", planes.length * 64);
    gpu.write(matrices, Float32Array.from(planes.flatMap(cubeFromScene)));
    const params = { floor, lid, count: map.length / GAUSSIAN_FLOATS, boxCount: planes.length };
    gpu.dispatch(cut, { whole, shown, boxes: matrices, params }, params.count);
  }

  /**
   * The drawing is submitted before this returns, so the frame that follows shows it. It resolves to false if
   * the rasterizer had to draw again, too late for that frame.
   */
  async draw(camera: Camera, textures: PictureTextures): Promise<boolean> {
    let tries = 0;
    await this.#rasterizer.run((render) => {
      tries++;
      const views = [{ camera, firstGaussian: 0, gaussianCount: (this.#map?.length ?? 0) / GAUSSIAN_FLOATS }];
      const { image } = render(this.#workspace.buffer("shown", 0), views);
      this.gpu.dispatch(present, { image, ...textures }, [camera.width, camera.height]);
    });
    return tries === 1;
  }

  dispose(): void {
    this.#rasterizer.dispose();
    this.#workspace.dispose();
    this.#map = undefined;
  }
}
