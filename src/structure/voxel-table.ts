import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import localPlaneWgsl from "#shaders/frames/local-plane.wgsl?raw";
import hashWgsl from "#shaders/gpu/hash.wgsl?raw";
import confirmWgsl from "#shaders/structure/confirm-voxels.wgsl?raw";
import fillWgsl from "#shaders/structure/fill-voxels.wgsl?raw";
import labelWgsl from "#shaders/structure/label-pixels.wgsl?raw";
import surfaceWgsl from "#shaders/structure/shell-surface.wgsl?raw";
import tableWgsl from "#shaders/structure/voxel-table.wgsl?raw";
import type { FrameStack } from "../frames/frame-stack.ts";
import { boundsOf } from "../geometry/box.ts";
import { cameraPosition } from "../geometry/camera.ts";
import type { Vec3 } from "../geometry/transform.ts";
import type { Bindings } from "../gpu/gpu.ts";
import { Kernel } from "../gpu/kernel.ts";
import type { Scope } from "../gpu/scope.ts";
import type { Shell } from "./find-shell.ts";
import type { SceneSize } from "./sample-surfels.ts";
import { uploadShell } from "./upload-shell.ts";

export interface Voxel {
  /** Its lowest corner, in voxels from the origin. */
  cell: number[];
  /** The mean of its points, in voxels. */
  centre: Vec3;
  /** The mean of the frames' normals: short at an edge, and on a sheet seen from both sides. */
  normal: Vec3;
  /** sRGB, from 0 to 1. */
  color: Vec3;
  slot: number;
  /** Whether it is so near a wall that it may be the wall's own. */
  hugsWall: boolean;
  /** Whether its depth comes mostly from outlines, and not from the sensor. */
  isInferred: boolean;
  /** How many frames saw it away from the picture's border, and the least depth at which they did. */
  goodSightings: number;
  nearest: number;
}

/** Limits a table to some pixels: those of one id, or of any, within a ball. It labels no others. */
export interface Region {
  id?: number;
  centre?: Vec3;
  radius?: number;
}

/** Voxels and the id to give them. Without an id, their pixels keep theirs. */
export interface Labelled {
  voxels: readonly Voxel[];
  id?: number;
}

/** As in `voxel-table.wgsl`. */
const ANY_ID = 2 ** 16;
/** In metres, in a room. */
const VOXEL_SIZE = 0.02;
const MAX_SLOTS = 2 ** 22;
/** From the origin to the grid's sides, as in `voxel-table.wgsl`. */
const HALF_WIDTH_VOXELS = 1024;
/** Flags above a slot, as in the shaders. */
const [IS_INFERRED, IS_CLEAR] = [1 << 29, 1 << 30];
const SLOTS_PER_SUBMISSION = 2 ** 18;
const WORDS_PER_VOXEL = 16;
/** About this many of a frame's pixels fill the table. */
const FILL_PIXELS = 320 * 240;

const IN_PARTS = "Take one part at a time, with a crop box.";

const shared = [hashWgsl, frameWgsl, surfaceWgsl, tableWgsl];
const fill = new Kernel("structure/fill-voxels", [...shared, localPlaneWgsl, fillWgsl]);
const confirm = new Kernel("structure/confirm-voxels", [...shared, localPlaneWgsl, confirmWgsl]);
const label = new Kernel("structure/label-pixels", [...shared, localPlaneWgsl, labelWgsl]);

/** The voxels of everything but the room's shell, in a hash table on the GPU, so that a room of any size fits. */
export class VoxelTable {
  readonly voxelSize: number;
  /** What did not fit. */
  readonly notes: string[] = [];
  readonly #capacity: number;
  readonly #params: { slotCount: number } & Record<string, unknown>;
  readonly #buffers: Bindings;

  constructor(
    readonly scope: Scope,
    readonly stack: FrameStack,
    shell: Shell,
    { scale, reach }: SceneSize,
    readonly region?: Region,
  ) {
    const { surfaces, surfaceCount } = uploadShell(scope, shell, scale);
    this.voxelSize = VOXEL_SIZE * scale;
    const maxSlots = region ? MAX_SLOTS / 4 : MAX_SLOTS;
    const slotCount = Math.min(maxSlots, 2 ** Math.ceil(Math.log2(2 * stack.pixelCount)));
    this.#capacity = Math.min(maxSlots / 4, stack.pixelCount);
    const { voxelSize } = this;
    const halfWidth = HALF_WIDTH_VOXELS * voxelSize;
    if (stack.cameras.map(cameraPosition).some(([x, , z]) => Math.max(Math.abs(x), Math.abs(z)) > halfWidth))
      this.notes.push(
        `Objects are looked for only within ${Math.floor(halfWidth)} m of the capture's middle. ${IN_PARTS}`,
      );
    const { id = ANY_ID, centre = [0, 0, 0], radius = 1e6 } = region ?? {};
    this.#params = { voxelSize, scale, maxDepth: reach, surfaceCount, slotCount, onlyId: id, centre, radius };
    this.#buffers = {
      ...stack.buffers,
      surfaces,
      keys: scope.buffer(slotCount * 4),
    };
  }

  /** Fills the table, and returns the voxels that the frames agree on, in a fixed order. */
  async collect(signal?: AbortSignal): Promise<Voxel[]> {
    const { gpu, cameras } = this.stack;
    const { slotCount } = this.#params;
    const bytes = await gpu.scoped(async (scope) => {
      const sums = scope.buffer(slotCount * 16);
      for (const [frame, { width, height }] of cameras.entries()) {
        const stride = Math.max(1, Math.round(Math.sqrt((width * height) / FILL_PIXELS)));
        await this.#run(fill, { sums }, { frame, stride }, [width / stride, height / stride], signal);
      }
      const [voxels, voxelCount] = [scope.buffer(this.#capacity * WORDS_PER_VOXEL * 4), scope.buffer(4)];
      for (let firstSlot = 0; firstSlot < slotCount; firstSlot += SLOTS_PER_SUBMISSION) {
        const threads = Math.min(slotCount, SLOTS_PER_SUBMISSION);
        await this.#run(confirm, { sums, voxels, voxelCount }, { firstSlot }, [threads], signal);
      }
      const [count] = new Uint32Array(await gpu.read(voxelCount));
      if (count > this.#capacity)
        this.notes.push(
          `The capture has more surface than objects can be looked for in, so they may have holes. ${IN_PARTS}`,
        );
      return gpu.read(voxels, Math.min(voxels.size, count * WORDS_PER_VOXEL * 4));
    });
    const [words, floats] = [new Int32Array(bytes), new Float32Array(bytes)];
    return Array.from({ length: words.length / WORDS_PER_VOXEL }, (_, i) => {
      const [x, y, z, slot, , , , goodSightings] = words.subarray(i * WORDS_PER_VOXEL);
      const float = (k: number): number => floats[i * WORDS_PER_VOXEL + k];
      const [normal, color, centre] = [4, 8, 12].map((k) => [float(k), float(k + 1), float(k + 2)]);
      return {
        cell: [x, y, z],
        centre,
        normal,
        color,
        slot: slot % MAX_SLOTS,
        hugsWall: !(slot & IS_CLEAR),
        isInferred: Boolean(slot & IS_INFERRED),
        goodSightings,
        nearest: float(11),
      };
    }).sort(({ cell: a }, { cell: b }) => a[2] - b[2] || a[1] - b[1] || a[0] - b[0]);
  }

  /** Gives pixels the id of their voxels. The rest become 0, unless there is a region. */
  async labelPixels(objects: readonly Labelled[], signal?: AbortSignal): Promise<void> {
    const ids = new Uint32Array(this.#params.slotCount);
    for (const { voxels, id = ANY_ID } of objects) for (const { slot } of voxels) ids[slot] = id;
    const named = objects.filter(({ id }) => id !== undefined);
    const boxes = named.map(({ voxels }) => boundsOf(voxels.flatMap((voxel) => voxel.cell)));
    const corners = Int32Array.from([
      ...boxes.flatMap(({ min, max }) => [...min, 0, ...max, 0]),
      ...Array(8).fill(0),
    ]);
    const buffers = { labels: this.scope.upload(ids), bounds: this.scope.upload(corners) };
    for (const [frame, { width, height }] of this.stack.cameras.entries()) {
      await this.#run(
        label,
        buffers,
        { frame, objectCount: named.length, otherId: this.region ? ANY_ID : 0 },
        [width, height],
        signal,
      );
    }
  }

  async #run(
    kernel: Kernel,
    buffers: Bindings,
    params: object,
    extent: number[],
    signal?: AbortSignal,
  ): Promise<void> {
    this.stack.gpu.dispatch(
      kernel,
      { ...this.#buffers, ...buffers, params: { ...this.#params, ...params } },
      extent,
    );
    await this.stack.gpu.finish();
    signal?.throwIfAborted();
  }
}
