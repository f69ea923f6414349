import { maxIndex } from "d3-array";
import countNewWgsl from "#shaders/selection/count-new.wgsl?raw";
import coverWgsl from "#shaders/selection/cover.wgsl?raw";
import type { FrameStack } from "../frames/frame-stack.ts";
import { boundsOf, boxSize } from "../geometry/box.ts";
import { Kernel } from "../gpu/kernel.ts";
import type { Sighting } from "../volume/find-sightings.ts";
import { cubicGridOver, type Grid } from "../volume/grid.ts";
import { occupancy, occupancyWords } from "../volume/occupancy.ts";

/** Frames of the stack. */
export interface ChosenViews {
  anchor: number;
  helpers: number[];
}

/** Voxels along the object's longest side: coarse enough that a near view gains nothing by its many pixels. */
const VOXELS_ACROSS = 40;

const countNew = new Kernel("selection/count-new", [countNewWgsl]);
const cover = new Kernel("selection/cover", [coverWgsl]);

export function selectionGrid(points: Float32Array): Grid {
  const box = boundsOf(points);
  return cubicGridOver(box, Math.max(...boxSize(box), 0.01) / VOXELS_ACROSS, 1);
}

/**
 * Occupancy-coverage selection (Eq. 1-3): the frame that sees the most voxels of the object, then
 * up to `helperCount` that each add the most. A frame that adds nothing is no helper.
 */
export function selectViews(
  stack: FrameStack,
  { id, views, points }: Sighting,
  helperCount: number,
): Promise<ChosenViews> {
  const { gpu } = stack;
  return gpu.scoped(async (scope) => {
    const grid = selectionGrid(points);
    const words = occupancyWords(grid);
    const buffers = {
      visible: occupancy(scope, { stack, id, views, grid }, "each view"),
      covered: scope.buffer(words * 4),
      gains: scope.buffer(views.length * 4),
    };
    const chosen: number[] = [];
    while (chosen.length <= helperCount) {
      gpu.clear(buffers.gains);
      gpu.dispatch(countNew, { ...buffers, params: { words } }, [words, views.length]);
      const gains = new Uint32Array(await gpu.read(buffers.gains, views.length * 4));
      const view = maxIndex(gains);
      if (gains[view] === 0 && chosen.length > 0) break;
      chosen.push(views[view].frame);
      gpu.dispatch(cover, { ...buffers, params: { words, view } }, words);
    }
    return { anchor: chosen[0], helpers: chosen.slice(1) };
  });
}
