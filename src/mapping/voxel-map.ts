import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import copyWgsl from "#shaders/mapping/copy-voxels.wgsl?raw";
import integrateWgsl from "#shaders/mapping/integrate-voxels.wgsl?raw";
import type { RgbdImage } from "../frames/rgbd.ts";
import { type Box, boundsOf, boxAround, boxUnion, padded } from "../geometry/box.ts";
import { cameraPosition, unproject } from "../geometry/camera.ts";
import { type Vec3, vec3 } from "../geometry/transform.ts";
import type { Gpu } from "../gpu/gpu.ts";
import { Kernel } from "../gpu/kernel.ts";
import { Scope } from "../gpu/scope.ts";
import type { FrameRef } from "./gaussian-map.ts";
import {
  gridAround,
  gridBox,
  MAX_WORDS,
  VOXEL,
  VOXELS_WGSL,
  type VoxelGrid,
  WORD_BYTES,
  wordCount,
  wordsIn,
} from "./voxel-grid.ts";

/** Depth further than this says too little about a voxel. */
export const SENSING_METRES = 5;
/** A surface is seen sharply when a pixel spans less of it than it would from this far, square on. */
export const SHARP_METRES = 3;
/** Makes zeroed memory mean "no change". */
const CHANGE_BIAS = 2 ** 30;
const BOUNDING_SAMPLES = 24;

const sources = [`const CHANGE_BIAS = ${CHANGE_BIAS};`, frameWgsl, VOXELS_WGSL, integrateWgsl];
const markSurfaces = new Kernel("mapping/mark-surfaces", sources, "mark_surfaces");
const carve = new Kernel("mapping/carve", sources, "carve");
const copyVoxels = new Kernel("mapping/copy-voxels", [VOXELS_WGSL, copyWgsl]);

/** Which voxels are free, hold a surface, or are unknown. It grows to hold what the frames show. */
export class VoxelMap {
  readonly gpu: Gpu;
  grid: VoxelGrid = { origin: [0, 0, 0], size: [0, 0, 0] };
  voxels: GPUBuffer;
  #owner: Scope;
  readonly #changed: GPUBuffer;

  constructor(
    scope: Scope,
    private readonly depthNoise: number,
  ) {
    this.gpu = scope.gpu;
    this.#changed = scope.buffer(24);
    this.#owner = new Scope(this.gpu);
    this.voxels = this.#owner.buffer(0);
    scope.defer(() => this.#owner.dispose());
  }

  /** `view` holds `image` on the GPU. Pixels with no depth count as free for `blindRange` metres. */
  integrate(image: RgbdImage, { stack, frame }: FrameRef, blindRange = 0): void {
    const { camera } = image;
    const box = boxUnion(padded(measuredBox(image), 4 * VOXEL), boxAround(cameraPosition(camera), 0.6));
    this.#include(box);
    const params = {
      frame: stack.uniformOf(frame),
      grid: this.grid,
      ...wordsIn(this.grid, box),
      depthNoise: this.depthNoise,
      range: SENSING_METRES,
      blindRange,
      sharpMetres: SHARP_METRES / camera.fx + this.depthNoise,
    };
    const bindings = { ...stack.buffers, voxels: this.voxels, changed: this.#changed, params };
    this.gpu.dispatch(markSurfaces, bindings, [camera.width, camera.height]);
    this.gpu.dispatch(carve, bindings, params.words);
  }

  /** Puts a surface where the agent met one that no frame shows, such as glass or a mirror. */
  async block(point: Vec3): Promise<void> {
    const { firstWord, words } = wordsIn(this.grid, boxAround(point, 0));
    if (wordCount({ size: words }) === 0) return;
    const [x, y, z] = firstWord;
    const offset = (x + this.grid.size[0] * (y + this.grid.size[1] * z)) * WORD_BYTES;
    const facts = new Uint32Array(await this.gpu.read(this.voxels, WORD_BYTES, offset));
    this.gpu.write(
      this.voxels,
      facts.map((word) => word | (1 << (Math.round(point[0] / VOXEL) & 31))),
      offset,
    );
  }

  /** The box of the voxels that became free or a surface since the last call. */
  async takeChanges(): Promise<Box | undefined> {
    const biased = new Int32Array(await this.gpu.read(this.#changed));
    this.gpu.clear(this.#changed);
    if (biased[0] === 0) return undefined;
    const metres = Array.from(biased, (value) => (value - CHANGE_BIAS) * VOXEL);
    return { min: vec3.negate(metres.slice(0, 3)), max: metres.slice(3) };
  }

  /** At the limit it grows no more, and what lies beyond stays unknown. */
  #include(box: Box): void {
    const old = this.grid;
    const grid = gridAround(wordCount(old) ? boxUnion(gridBox(old), box) : box);
    if (wordCount(grid) === wordCount(old) || wordCount(grid) > MAX_WORDS) return;
    const owner = new Scope(this.gpu);
    const voxels = owner.buffer(wordCount(grid) * WORD_BYTES);
    this.gpu.dispatch(copyVoxels, { params: { old, grid }, before: this.voxels, voxels }, old.size);
    this.#owner.dispose();
    [this.#owner, this.voxels, this.grid] = [owner, voxels, grid];
  }
}

/** Around a lattice of the frame's pixels, out to the sensing range. */
function measuredBox({ camera, depth }: RgbdImage): Box {
  const points = cameraPosition(camera);
  for (let i = 0; i < BOUNDING_SAMPLES ** 2; i++) {
    const x = Math.round(((i % BOUNDING_SAMPLES) * (camera.width - 1)) / (BOUNDING_SAMPLES - 1));
    const y = Math.round((Math.floor(i / BOUNDING_SAMPLES) * (camera.height - 1)) / (BOUNDING_SAMPLES - 1));
    const metres = depth[y * camera.width + x];
    if (metres > 0) points.push(...unproject(camera, x + 0.5, y + 0.5, Math.min(metres, SENSING_METRES)));
  }
  return boundsOf(points);
}
