import { range } from "d3-array";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import sameSurfaceWgsl from "#shaders/frames/same-surface.wgsl?raw";
import brushWgsl from "#shaders/segmentation/brush.wgsl?raw";
import spreadWgsl from "#shaders/segmentation/spread.wgsl?raw";
import type { FrameStack } from "../frames/frame-stack.ts";
import { ID_COUNT } from "../frames/renumber.ts";
import { Kernel } from "../gpu/kernel.ts";
import type { Scope } from "../gpu/scope.ts";

/** A place in a frame, in pixels from its top left corner. */
export interface Click {
  frame: number;
  x: number;
  y: number;
}

export interface Stroke {
  frame: number;
  /** Each is (x, y). */
  points: number[][];
  /** In pixels. */
  radius: number;
}

/** Some pixels of one frame: a word each, 0 or 1. */
export interface Selection {
  frame: number;
  flags: GPUBuffer;
}

/** A longer stroke has its dabs further apart. */
const MAX_DABS = 2000;

const brush = new Kernel("segmentation/brush", [frameWgsl, brushWgsl]);
const spread = new Kernel("segmentation/spread", [frameWgsl, sameSurfaceWgsl, spreadWgsl]);

/** The surface under a stroke. */
export function brushSelection(
  scope: Scope,
  stack: FrameStack,
  { frame, points, radius }: Stroke,
): Selection {
  const { width, height } = stack.cameras[frame];
  const all = points.flatMap(([x, y], i) => {
    const [fromX, fromY] = points[Math.max(0, i - 1)];
    const steps = Math.max(1, Math.ceil((3 * Math.hypot(x - fromX, y - fromY)) / radius));
    return range(steps).map((k) => [x + ((fromX - x) * k) / steps, y + ((fromY - y) * k) / steps]);
  });
  const dabs = all.filter((_, i) => i % Math.ceil(all.length / MAX_DABS) === 0);
  const selection = scope.buffer(width * height * 4);
  const bindings = {
    selection,
    dabs: scope.upload(Float32Array.from(dabs.flat())),
    params: { frame, radius, dabCount: dabs.length },
  };
  stack.gpu.dispatch(brush, { ...stack.buffers, ...bindings }, [width, height]);
  return { frame, flags: selection };
}

/** Gives `id` to the selected pixels, and through their depth to the same points in every frame. */
export function spreadSelection(
  stack: FrameStack,
  { frame, flags }: Selection,
  id: number,
  onlyId = ID_COUNT,
): void {
  const bindings = { ...stack.buffers, selection: flags, params: { frame, id, onlyId } };
  stack.gpu.dispatch(spread, bindings, [...stack.maxSize, stack.cameras.length]);
}
