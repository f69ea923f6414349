import { group, least } from "d3-array";
import matchWgsl from "#shaders/depth/match-patches.wgsl?raw";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import type { FrameStack } from "../frames/frame-stack.ts";
import { type Camera, unproject } from "../geometry/camera.ts";
import { mat4, transformPoints } from "../geometry/transform.ts";
import { Kernel } from "../gpu/kernel.ts";
import { choosePartners } from "./choose-partners.ts";

/** A known depth at a place in a frame. `u` and `v` run from 0 to 1. */
export interface Anchor {
  u: number;
  v: number;
  depth: number;
  weight: number;
}

const [COLUMNS, ROWS] = [40, 30];
/** As in `match-patches.wgsl`. */
const PARTNERS = 4;
const MAX_TURN_RADIANS = 1;
/** The depths searched, as multiples of the typical one. */
const [NEAREST, FARTHEST] = [0.3, 10];

const kernel = new Kernel("depth/match-patches", [frameWgsl, matchWgsl]);

/** Triangulates the textured spots of `frames`, by finding each along its epipolar lines in other frames. */
export function matchPatches(
  stack: FrameStack,
  frames: readonly number[],
  typicalDepth: number,
): Promise<Anchor[][]> {
  const { gpu, cameras } = stack;
  const partners = choosePartners(
    cameras.map((camera) => camera.worldFromCamera),
    typicalDepth,
    PARTNERS,
    MAX_TURN_RADIANS,
  );
  const [nearest, farthest] = [NEAREST, FARTHEST].map((times) => 1 / (times * typicalDepth));
  const floats = COLUMNS * ROWS * 4;
  return gpu.scoped(async (scope) => {
    const matches = scope.buffer(cameras.length * floats * 4);
    for (const frame of frames) {
      const params = {
        partners: partners[frame],
        partnerCount: partners[frame].length,
        cells: [COLUMNS, ROWS],
        frame,
        nearest,
        farthest,
      };
      gpu.dispatch(kernel, { ...stack.buffers, matches, params }, [COLUMNS, ROWS]);
      gpu.submit();
    }
    const found = new Float32Array(await gpu.read(matches));
    return frames.map((frame) => {
      const { width, height } = cameras[frame];
      const anchors: Anchor[] = [];
      for (let i = frame * floats; i < (frame + 1) * floats; i += 4)
        if (found[i + 2] > 0)
          anchors.push({ u: found[i] / width, v: found[i + 1] / height, depth: found[i + 2], weight: 1 });
      return anchors;
    });
  });
}

/** The world points that fall within a camera's picture, hidden or not. */
export function anchorsFrom(points: Float32Array, camera: Camera, weight: number): Anchor[] {
  const { width, height, fx, fy, cx, cy } = camera;
  const seen = transformPoints(points, mat4.inverse(camera.worldFromCamera));
  const anchors: Anchor[] = [];
  for (let i = 0; i < seen.length; i += 3) {
    const depth = seen[i + 2];
    const [u, v] = [((seen[i] / depth) * fx + cx) / width, ((seen[i + 1] / depth) * fy + cy) / height];
    if (depth > 0 && u >= 0 && u < 1 && v >= 0 && v < 1) anchors.push({ u, v, depth, weight });
  }
  return anchors;
}

/** The nearest in each small part of the picture, since the others may lie behind what it shows. */
export function frontmost(anchors: readonly Anchor[]): Anchor[] {
  const cells = group(anchors, ({ u, v }) => Math.floor(v * ROWS) * COLUMNS + Math.floor(u * COLUMNS));
  return [...cells.values()].map((cell) => least(cell, ({ depth }) => depth) as Anchor);
}

export function pointsOf(anchors: readonly Anchor[], camera: Camera): Float32Array {
  return Float32Array.from(
    anchors.flatMap(({ u, v, depth }) => unproject(camera, u * camera.width, v * camera.height, depth)),
  );
}
