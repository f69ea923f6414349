import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import pictureWgsl from "#shaders/inspection/fusion/picture.wgsl?raw";
import sightsWgsl from "#shaders/inspection/fusion/sights.wgsl?raw";
import gridWgsl from "#shaders/volume/grid.wgsl?raw";
import type { Placing, TracedView } from "../../flow/fusion-trace.ts";
import type { Observed } from "../../flow/observed.ts";
import { type Source, type Subject, viewsOf } from "../../flow/subject.ts";
import { Kernel } from "../../gpu/kernel.ts";
import { type Grid, gridUniform, voxelCount } from "../../volume/grid.ts";
import { occupancyWords } from "../../volume/occupancy.ts";

/** The most pixels across a picture, and its width as a multiple of the object's. */
const [PICTURE_SIDE, PICTURE_REACH] = [128, 1.3];

const see = new Kernel("inspection/sights", [frameWgsl, gridWgsl, sightsWgsl]);
const [paint, locate] = ["paint", "locate"].map(
  (entry) => new Kernel(`inspection/picture ${entry}`, [frameWgsl, gridWgsl, pictureWgsl], entry),
);

interface Crop {
  frame: number;
  corner: number[];
  side: number;
  stride: number;
}

/** What an object's sources saw of it. */
export class Witnesses {
  readonly #crops: Crop[];

  constructor(
    private readonly subject: Subject,
    readonly sources: readonly Source[],
    anchor: number,
  ) {
    this.#crops = sources.map((source) => {
      const [{ frame, corner, size }] = viewsOf(subject, source === "all frames" ? anchor : source);
      const across = Math.ceil(Math.max(...size) * PICTURE_REACH);
      const side = Math.min(across, PICTURE_SIDE);
      const start = corner.map((at, axis) => Math.round(at + (size[axis] - across) / 2));
      return { frame, corner: start, side, stride: across / side };
    });
  }

  async picture(view: number): Promise<TracedView["picture"]> {
    const { frame, corner, side, stride } = this.#crops[view];
    const { fx, fy, cx, cy, worldFromCamera } = this.subject.stack.cameras[frame];
    const lens = {
      fx: fx / stride,
      fy: fy / stride,
      cx: (cx - corner[0]) / stride,
      cy: (cy - corner[1]) / stride,
    };
    const pixels = new Uint8Array(await this.#draw(paint, this.#crops[view]));
    return { frame, pixels, camera: { width: side, height: side, ...lens, worldFromCamera } };
  }

  async placing({ grid, bits }: Observed): Promise<Placing> {
    const { stack, id } = this.subject;
    const count = voxelCount(grid) * this.sources.length;
    const sights = await stack.gpu.scoped(async (scope) => {
      const sights = scope.buffer(count * 4);
      for (const [i, source] of this.sources.entries()) {
        const params = { grid: gridUniform(grid), id, source: i, firstWord: i * occupancyWords(grid) };
        const frames = source === "all frames" ? undefined : [source];
        stack.dispatchInBatches(see, { params, observed: bits, sights }, grid.size, frames);
      }
      return Uint8Array.from(new Uint32Array(await stack.gpu.read(sights, count * 4)));
    });
    const pixelCells: Placing["pixelCells"] = [];
    for (const crop of this.#crops)
      pixelCells.push(Uint16Array.from(new Uint32Array(await this.#draw(locate, crop, grid))));
    return { sceneFromCells: grid.worldFromGrid, sights, pixelCells };
  }

  #draw(kernel: Kernel, crop: Crop, grid?: Grid): Promise<ArrayBuffer> {
    const { stack, id } = this.subject;
    const params = { ...crop, id, frame: stack.uniformOf(crop.frame), grid: grid ? gridUniform(grid) : {} };
    return stack.gpu.scoped(async (scope) => {
      const picture = scope.buffer(crop.side ** 2 * 4);
      stack.gpu.dispatch(kernel, { ...stack.buffers, picture, params }, [crop.side, crop.side]);
      return stack.gpu.read(picture, crop.side ** 2 * 4);
    });
  }
}
