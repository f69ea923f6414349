import distancesWgsl from "#shaders/mapping/distances.wgsl?raw";
import openVoxelsWgsl from "#shaders/mapping/open-voxels.wgsl?raw";
import { type Box, padded } from "../geometry/box.ts";
import { type Vec3, vec3 } from "../geometry/transform.ts";
import type { Gpu } from "../gpu/gpu.ts";
import { Kernel } from "../gpu/kernel.ts";
import { gridBox, VOXEL, VOXELS_WGSL, type VoxelGrid, WORD } from "./voxel-grid.ts";

/** The field is kept at every second voxel. */
export const CELL = 2 * VOXEL;
const REACH_VOXELS = 8;
/** Greater distances read as this. */
export const FIELD_REACH = REACH_VOXELS * VOXEL;
const STEPS_PER_METRE = 300;
/** Cells along each side of the part that is computed at once, which bounds the buffers. */
const PART = 96;

const sources = [`const REACH = ${REACH_VOXELS}u;`, VOXELS_WGSL, openVoxelsWgsl, distancesWgsl];
const alongWords = new Kernel("mapping/distances along", sources, "along_words");
const across = new Kernel("mapping/distances across", sources, "across");

export interface Voxels {
  gpu: Gpu;
  grid: VoxelGrid;
  voxels: GPUBuffer;
}

/**
 * Signed distances to the centre of the nearest voxel that is not known to be empty, negative inside such voxels.
 * The GPU computes them, and they are held on the CPU, where paths are planned. Cell c lies at c * CELL.
 */
export class DistanceField {
  origin: Vec3 = [0, 0, 0];
  size: Vec3 = [0, 0, 0];
  #steps = new Int8Array();
  #grid?: VoxelGrid;

  get cellCount(): number {
    return this.#steps.length;
  }

  /** Computes it again wherever a change of the voxels in `changed` could matter. */
  async update(source: Voxels, changed?: Box): Promise<void> {
    this.#follow(source.grid);
    if (changed) await this.refresh(source, padded(changed, FIELD_REACH));
  }

  /** Computes it again within a box. */
  async refresh(source: Voxels, box = gridBox(source.grid)): Promise<void> {
    this.#follow(source.grid);
    const low = box.min.map((metres, axis) => Math.max(Math.floor(metres / CELL), this.origin[axis]));
    const end = box.max.map((metres, axis) =>
      Math.min(Math.ceil(metres / CELL) + 1, this.origin[axis] + this.size[axis]),
    );
    for (let z = low[2]; z < end[2]; z += PART)
      for (let y = low[1]; y < end[1]; y += PART)
        for (let x = low[0]; x < end[0]; x += PART) {
          const size = vec3.subtract(end, [x, y, z]).map((cells) => Math.min(cells, PART));
          await this.#compute(source, [x, y, z], size);
        }
  }

  /** The index of the cell nearest a point, or -1 outside the field. */
  cellAt(point: Vec3): number {
    const { origin } = this;
    return this.#index(
      Math.round(point[0] / CELL) - origin[0],
      Math.round(point[1] / CELL) - origin[1],
      Math.round(point[2] / CELL) - origin[2],
    );
  }

  positionOf(cell: number): Vec3 {
    const [nx, ny] = this.size;
    const at = [cell % nx, Math.floor(cell / nx) % ny, Math.floor(cell / (nx * ny))];
    return at.map((value, axis) => (value + this.origin[axis]) * CELL);
  }

  atCell(cell: number): number {
    return cell < 0 ? -FIELD_REACH : this.#steps[cell] / STEPS_PER_METRE;
  }

  /** Interpolated. */
  at(point: Vec3): number {
    const [x, y, z] = point.map((metres, axis) => metres / CELL - this.origin[axis]);
    const [i, j, k] = [Math.floor(x), Math.floor(y), Math.floor(z)];
    let sum = 0;
    for (let corner = 0; corner < 8; corner++) {
      const [a, b, c] = [i + (corner & 1), j + ((corner >> 1) & 1), k + (corner >> 2)];
      const weight = (1 - Math.abs(x - a)) * (1 - Math.abs(y - b)) * (1 - Math.abs(z - c));
      sum += weight * this.atCell(this.#index(a, b, c));
    }
    return sum;
  }

  #index(x: number, y: number, z: number): number {
    const { size } = this;
    return x < 0 || y < 0 || z < 0 || x >= size[0] || y >= size[1] || z >= size[2]
      ? -1
      : x + size[0] * (y + size[1] * z);
  }

  /** Grows with the voxels' grid. New cells are unknown, as the old border took them to be. */
  #follow(grid: VoxelGrid): void {
    if (grid === this.#grid) return;
    const { origin, size } = this;
    const old = this.#steps;
    this.#grid = grid;
    this.origin = vec3.scale(grid.origin, 0.5);
    this.size = vec3.scale(vec3.multiply(grid.size, WORD), 0.5);
    this.#steps = new Int8Array(this.size[0] * this.size[1] * this.size[2]).fill(
      -FIELD_REACH * STEPS_PER_METRE,
    );
    this.#paste(old, origin, size);
  }

  #paste(steps: Int8Array, corner: Vec3, [nx, ny, nz]: Vec3): void {
    const [x, y, z] = vec3.subtract(corner, this.origin);
    for (let row = 0; row < ny * nz; row++)
      this.#steps.set(
        steps.subarray(row * nx, (row + 1) * nx),
        this.#index(x, y + (row % ny), z + Math.floor(row / ny)),
      );
  }

  #compute({ gpu, grid, voxels }: Voxels, corner: Vec3, size: Vec3): Promise<void> {
    return gpu.scoped(async (scope) => {
      const [nx, ny, nz] = size;
      const [spanY, spanZ] = [ny, nz].map((cells) => 2 * (cells + REACH_VOXELS) - 1);
      const sizes = [[nx, spanY, spanZ], [nx, ny, spanZ], size];
      const buffers = sizes.map(([x, y, z]) => scope.buffer(x * y * z * 4));
      const firstVoxel = vec3.subtract(vec3.scale(corner, 2), [0, REACH_VOXELS, REACH_VOXELS]);
      gpu.dispatch(
        alongWords,
        { voxels, squares: buffers[0], params: { grid, corner: firstVoxel, size: sizes[0] } },
        sizes[0],
      );
      for (const pass of [1, 2]) {
        const params = { inputSize: sizes[pass - 1], size: sizes[pass], axis: [0, 2 - pass, pass - 1] };
        gpu.dispatch(across, { before: buffers[pass - 1], squares: buffers[pass], params }, sizes[pass]);
      }
      const squares = new Uint16Array(await gpu.read(buffers[2]));
      const steps = new Int8Array(nx * ny * nz);
      for (let i = 0; i < steps.length; i++)
        steps[i] = (Math.sqrt(squares[2 * i]) - Math.sqrt(squares[2 * i + 1])) * VOXEL * STEPS_PER_METRE;
      this.#paste(steps, corner, size);
    });
  }
}
