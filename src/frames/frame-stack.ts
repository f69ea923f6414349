import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import packWgsl from "#shaders/frames/pack.wgsl?raw";
import indexWgsl from "#shaders/gpu/index.wgsl?raw";
import { type Camera, maySee } from "../geometry/camera.ts";
import { type Mat4, mat4 } from "../geometry/transform.ts";
import type { Bindings, Extent, Gpu } from "../gpu/gpu.ts";
import { Kernel, structPacker } from "../gpu/kernel.ts";
import type { Scope } from "../gpu/scope.ts";
import type { RgbdImage } from "./rgbd.ts";

/** What fits WebGPU's default 128 MiB binding at four bytes a pixel. */
export const MAX_STACK_PIXELS = 2 ** 25;
/** As in `frame.wgsl`: quarter millimetres in 16 bits reach 16.38 m. */
const DEPTH_STEPS_PER_METRE = 4000;
const FRAMES_PER_BATCH = 8;

const pack = new Kernel("frames/pack", [indexWgsl, frameWgsl, packWgsl]);
const packFrames = structPacker(frameWgsl, "Frame");

/** Posed RGB-D frames with ids, on the GPU. `shaders/frames/frame.wgsl` reads them. */
export class FrameStack {
  readonly gpu: Gpu;
  /** Spread these into a kernel's bindings. */
  readonly buffers: { frames: GPUBuffer; pixels: GPUBuffer; colors: GPUBuffer };
  /** Where each frame starts in `pixels` and `colors`. */
  readonly firstPixels: number[] = [];
  readonly pixelCount: number = 0;
  /** The greatest width and height: a dispatch over [...maxSize, frames] covers every pixel. */
  readonly maxSize: [number, number];
  /** What textures are baked from: laid out as `colors`, with `scale` times the pixels each way. At first it is `colors`. */
  photos: { buffer: GPUBuffer; scale: number };
  /** The frames whose colour serves only where no other frame saw the surface. */
  blurred: ReadonlySet<number> = new Set();
  #cameras: readonly Camera[];

  /** The frames start empty. */
  constructor(scope: Scope, cameras: readonly Camera[]) {
    this.gpu = scope.gpu;
    this.#cameras = cameras;
    for (const { width, height } of cameras) {
      this.firstPixels.push(this.pixelCount);
      this.pixelCount += width * height;
    }
    this.maxSize = [Math.max(...cameras.map((c) => c.width)), Math.max(...cameras.map((c) => c.height))];
    this.buffers = {
      frames: scope.upload(this.#packedCameras()),
      pixels: scope.buffer(this.pixelCount * 4),
      colors: scope.buffer(this.pixelCount * 4),
    };
    this.photos = { buffer: this.buffers.colors, scale: 1 };
  }

  get cameras(): readonly Camera[] {
    return this.#cameras;
  }

  /** Fills a frame from an image of its camera's size. */
  async write(frame: number, { depth, color, ids }: RgbdImage): Promise<void> {
    const firstPixel = this.firstPixels[frame];
    const idPairs = new Uint16Array(depth.length + (depth.length % 2));
    if (ids) idPairs.set(ids);
    this.gpu.write(this.buffers.colors, color, firstPixel * 4);
    await this.gpu.scoped(async (scope) => {
      const params = { firstPixel, count: depth.length };
      const inputs = { depth: scope.upload(depth), idPairs: scope.upload(idPairs) };
      this.gpu.dispatch(pack, { ...this.buffers, ...inputs, params }, depth.length);
    });
  }

  async read(frame: number): Promise<Required<RgbdImage>> {
    const camera = this.#cameras[frame];
    const range = [camera.width * camera.height * 4, this.firstPixels[frame] * 4] as const;
    const pixels = new Uint32Array(await this.gpu.read(this.buffers.pixels, ...range));
    const depth = new Float32Array(pixels.length);
    const ids = new Uint16Array(pixels.length);
    pixels.forEach((pixel, i) => {
      depth[i] = (pixel & 0xffff) / DEPTH_STEPS_PER_METRE;
      ids[i] = pixel >>> 16;
    });
    return { camera, depth, ids, color: new Uint8Array(await this.gpu.read(this.buffers.colors, ...range)) };
  }

  /** The nearest pixel to (x, y). */
  async readPixel(frame: number, x: number, y: number): Promise<{ depth: number; id: number }> {
    const { width, height } = this.#cameras[frame];
    const within = (value: number, side: number): number =>
      Math.min(Math.max(Math.floor(value), 0), side - 1);
    const index = this.firstPixels[frame] + within(y, height) * width + within(x, width);
    const [steps, id] = new Uint16Array(await this.gpu.read(this.buffers.pixels, 4, index * 4));
    return { depth: steps / DEPTH_STEPS_PER_METRE, id };
  }

  /**
   * Runs a kernel that loops over the frames that `batch` lists, giving it a few of `frames` at a time.
   * A few frames stay in the cache, which halves the time, and no submission is long.
   */
  dispatchInBatches(
    kernel: Kernel,
    bindings: Bindings,
    extent: Extent,
    frames: readonly number[] = [...this.#cameras.keys()],
  ): void {
    for (let first = 0; first < frames.length; first += FRAMES_PER_BATCH) {
      const some = frames.slice(first, first + FRAMES_PER_BATCH);
      const batch = { frames: some.map((frame) => this.uniformOf(frame)), count: some.length };
      this.gpu.dispatch(kernel, { ...this.buffers, ...bindings, batch }, extent);
      this.gpu.submit();
    }
  }

  /** The frames that may have some of a convex solid in view, given its corners. */
  framesFacing(corners: Float32Array): number[] {
    return [...this.#cameras.keys()].filter((frame) => maySee(this.#cameras[frame], corners));
  }

  /** Runs a kernel over (x, y, frame) that writes `pixels`, with their old values bound as `before`. */
  rewritePixels(kernel: Kernel, params: object = {}): Promise<void> {
    return this.gpu.scoped(async (scope) => {
      const before = scope.copy(this.buffers.pixels);
      this.gpu.dispatch(kernel, { ...this.buffers, before, params }, [...this.maxSize, this.#cameras.length]);
    });
  }

  /** Gives each frame a new pose. */
  setPoses(poses: readonly Mat4[]): void {
    this.setCameras(this.#cameras.map((camera, i) => ({ ...camera, worldFromCamera: poses[i] })));
  }

  /** Moves all the frames together. */
  move(rigid: Mat4): void {
    this.setPoses(this.#cameras.map(({ worldFromCamera }) => mat4.multiply(rigid, worldFromCamera)));
  }

  /** Gives each frame a new camera of the same size. */
  setCameras(cameras: readonly Camera[]): void {
    this.#cameras = cameras;
    this.gpu.write(this.buffers.frames, this.#packedCameras());
  }

  #packedCameras(): Uint8Array {
    return packFrames(this.#cameras.map((_, frame) => this.uniformOf(frame)));
  }

  /** The fields of the WGSL `Frame`. */
  uniformOf(frame: number): object {
    const { worldFromCamera, fx, fy, cx, cy, width, height } = this.#cameras[frame];
    return {
      worldFromCamera,
      cameraFromWorld: mat4.inverse(worldFromCamera),
      focal: [fx, fy],
      centre: [cx, cy],
      size: [width, height],
      firstPixel: this.firstPixels[frame],
    };
  }
}
