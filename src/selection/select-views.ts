import countNewWgsl from "#shaders/selection/count-new.wgsl?raw";
import coverWgsl from "#shaders/selection/cover.wgsl?raw";
import rankVoxelsWgsl from "#shaders/selection/rank-voxels.wgsl?raw";
import type { FrameStack } from "../frames/frame-stack.ts";
import { boundsOf, boxCentre, boxSize } from "../geometry/box.ts";
import { cameraPosition } from "../geometry/camera.ts";
import { Random } from "../geometry/random.ts";
import { vec3 } from "../geometry/transform.ts";
import { Kernel } from "../gpu/kernel.ts";
import type { Sighting } from "../volume/find-sightings.ts";
import { cubicGridOver, type Grid, voxelCount } from "../volume/grid.ts";
import { occupancy, occupancyWords } from "../volume/occupancy.ts";
import { type Coverage, UNCOVERED } from "./coverage.ts";
import { type Candidate, SELECTORS } from "./selectors.ts";
import type { ViewWishes } from "./view-wishes.ts";

/** Frames of the stack. */
export interface ChosenViews {
  anchor: number;
  helpers: number[];
  coverage: Coverage;
}

/** The wishes must have no conflict (`conflictIn`). */
export interface SelectOptions extends ViewWishes {
  selection?: string;
  seed?: number;
}

/** Voxels along the object's longest side: coarse enough that a near view gains nothing by its many pixels. */
const VOXELS_ACROSS = 40;

const countNew = new Kernel("selection/count-new", [countNewWgsl]);
const cover = new Kernel("selection/cover", [coverWgsl]);
const rankVoxels = new Kernel("selection/rank-voxels", [`const UNCOVERED = ${UNCOVERED}u;`, rankVoxelsWgsl]);

export function selectionGrid(points: Float32Array): Grid {
  const box = boundsOf(points);
  return cubicGridOver(box, Math.max(...boxSize(box), 0.01) / VOXELS_ACROSS, 1);
}

/** An anchor and up to `helperCount` helpers, one at a time: the user's first, and then the selector's. */
export function selectViews(
  stack: FrameStack,
  sighting: Sighting,
  helperCount: number,
  { selection = "coverage", seed = 0, anchor, pinned = [], banned = [] }: SelectOptions = {},
): Promise<ChosenViews> {
  const { gpu } = stack;
  const { id, views, points } = sighting;
  return gpu.scoped(async (scope) => {
    const selector = SELECTORS.get(selection);
    const random = new Random(seed, id);
    const grid = selectionGrid(points);
    const words = occupancyWords(grid);
    const buffers = {
      visible: occupancy(scope, { stack, id, views, grid }, "each view"),
      covered: scope.buffer(words * 4),
      gains: scope.buffer(views.length * 4),
    };
    const centre = boxCentre(boundsOf(points));
    const rows: number[][] = [];
    const chosen: Candidate[] = [];
    const isOpen = (frame: number): boolean => !chosen.some((view) => view.frame === frame);

    const next = async (all: Candidate[]): Promise<Candidate | undefined> => {
      const free = all.filter(
        ({ frame }) => isOpen(frame) && !banned.includes(frame) && !pinned.includes(frame),
      );
      const wanted =
        chosen.length === 0 && (anchor !== undefined || free.length > 0) ? anchor : pinned.find(isOpen);
      if (wanted !== undefined) return all.find(({ frame }) => frame === wanted);
      if (free.length === 0) return undefined;
      const pick = await selector.next({
        candidates: [...free],
        chosen: [...chosen],
        random,
        sighting,
        stack,
      });
      const view = free.find(({ frame }) => frame === pick?.frame);
      if (!view && (pick || chosen.length === 0))
        throw new RangeError(
          `The view selector "${selection}" chose none of its candidates for object ${id}.`,
        );
      return view;
    };

    while (true) {
      gpu.clear(buffers.gains);
      gpu.dispatch(countNew, { ...buffers, params: { words } }, [words, views.length]);
      const gains = [...new Uint32Array(await gpu.read(buffers.gains, views.length * 4))];
      rows.push(gains);
      const all = views.map((view, i): Candidate => {
        const camera = stack.cameras[view.frame];
        const toward = vec3.subtract(cameraPosition(camera), centre);
        const [direction, distance] = [vec3.normalize(toward), vec3.length(toward)];
        return { ...view, camera, direction, distance, seen: rows[0][i], gain: gains[i] };
      });
      const view = chosen.length > helperCount ? undefined : await next(all);
      if (!view) break;
      chosen.push(view);
      gpu.dispatch(cover, { ...buffers, params: { words, view: all.indexOf(view) } }, words);
    }

    const frames = views.map(({ frame }) => frame);
    const ranks = scope.buffer(words * 32);
    const order = scope.upload(Uint32Array.from(chosen, ({ frame }) => frames.indexOf(frame)));
    const params = { words, viewCount: views.length, chosenCount: chosen.length };
    gpu.dispatch(rankVoxels, { ...buffers, ranks, order, params }, words);
    return {
      anchor: chosen[0].frame,
      helpers: chosen.slice(1).map(({ frame }) => frame),
      coverage: {
        grid,
        voxels: new Uint8Array(await gpu.read(ranks)).slice(0, voxelCount(grid)),
        frames: Uint32Array.from(frames),
        rectangles: Uint16Array.from(views.flatMap(({ corner, size }) => [...corner, ...size])),
        gains: Uint32Array.from(rows.flat()),
      },
    };
  });
}
