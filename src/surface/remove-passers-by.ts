import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import clearWgsl from "#shaders/surface/clear-around.wgsl?raw";
import passersWgsl from "#shaders/surface/passers-by.wgsl?raw";
import type { FrameStack } from "../frames/frame-stack.ts";
import { Kernel } from "../gpu/kernel.ts";

const [COLUMNS, ROWS] = [64, 48];
const CELLS = COLUMNS * ROWS;
/** A smaller or thinner patch is a leg or an edge that the sensor often misses. */
const [MIN_SQUARE_METRES, MIN_INNER_CELLS] = [0.03, 6];
/** In cells. The vote misses what is close to the floor or the furniture. */
const MARGIN = 3;

const [find, clear] = ["find", "clear"].map(
  (entry) => new Kernel(`surface/${entry} passers-by`, [frameWgsl, clearWgsl, passersWgsl], entry),
);

/** Makes unknown whatever a frame shows where most other frames see empty space. Gives the frames that had some. */
export function removePassersBy(stack: FrameStack): Promise<number[]> {
  const { gpu, cameras, buffers } = stack;
  return gpu.scoped(async (scope) => {
    const cells = scope.buffer(cameras.length * CELLS * 4);
    const bindings = { ...buffers, cells, params: { cells: [COLUMNS, ROWS], frames: cameras.length } };
    gpu.dispatch(find, bindings, [COLUMNS, ROWS, cameras.length]);
    const areas = new Float32Array(await gpu.read(cells));
    const marks = new Float32Array(areas.length);
    const crossed = [...cameras.keys()].filter((frame) => {
      const patches = largePatches(areas.subarray(frame * CELLS, (frame + 1) * CELLS));
      for (const cell of patches) for (const near of around(cell, MARGIN)) marks[frame * CELLS + near] = 1;
      return patches.length > 0;
    });
    if (crossed.length === 0) return crossed;
    gpu.write(cells, marks);
    const before = { pixels: scope.copy(buffers.pixels), cleared: buffers.pixels };
    gpu.dispatch(clear, { ...bindings, ...before }, [...stack.maxSize, cameras.length]);
    return crossed;
  });
}

/** The cells of the connected patches that are large enough to be a body. */
function largePatches(areas: Float32Array): number[] {
  const seen = new Set<number>();
  const found: number[] = [];
  for (let start = 0; start < CELLS; start++) {
    if (!areas[start] || seen.has(start)) continue;
    const patch = new Set([start]);
    let [area, inner] = [0, 0];
    for (const cell of patch) {
      seen.add(cell);
      const neighbours = around(cell, 1).filter((near) => areas[near]);
      for (const near of neighbours) patch.add(near);
      area += Math.max(0, areas[cell]);
      if (neighbours.filter((near) => areas[near] > 0).length === 9) inner++;
    }
    if (area >= MIN_SQUARE_METRES && inner >= MIN_INNER_CELLS) found.push(...patch);
  }
  return found;
}

function around(cell: number, reach: number): number[] {
  const [column, row] = [cell % COLUMNS, Math.floor(cell / COLUMNS)];
  const cells: number[] = [];
  for (let y = Math.max(0, row - reach); y <= Math.min(ROWS - 1, row + reach); y++) {
    for (let x = Math.max(0, column - reach); x <= Math.min(COLUMNS - 1, column + reach); x++)
      cells.push(y * COLUMNS + x);
  }
  return cells;
}
