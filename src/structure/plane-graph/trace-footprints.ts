import { max } from "d3-array";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import indexWgsl from "#shaders/gpu/index.wgsl?raw";
import traceWgsl from "#shaders/structure/plane-graph/trace-footprints.wgsl?raw";
import type { FrameStack } from "../../frames/frame-stack.ts";
import { cameraPosition, maySee, unproject } from "../../geometry/camera.ts";
import { distanceToPlane } from "../../geometry/plane.ts";
import { mat4, vec3 } from "../../geometry/transform.ts";
import { Kernel, structPacker } from "../../gpu/kernel.ts";
import { type SceneSize, toleranceAt } from "../sample-surfels.ts";
import type { CellRange } from "./footprint.ts";
import type { Lattice } from "./lattice.ts";
import type { PlaneNode } from "./plane-node.ts";

/** A frame whose segments have joined their nodes. */
export interface LabelledFrame {
  stack: FrameStack;
  frame: number;
  lattice: Lattice;
  /** Each lattice point's node's id, or 0. */
  labels: Uint32Array;
}

interface Window extends CellRange {
  node: PlaneNode;
  firstWord: number;
  wordsPerRow: number;
}

/** A window's or a doorway's cells lie a little beyond the farthest surface when that is the wall around them. */
const BEYOND_FARTHEST = 1.2;

const kernel = new Kernel("structure/trace-footprints", [indexWgsl, frameWgsl, traceWgsl]);
const packWindows = structPacker(traceWgsl, "Window");

/** Looks up every cell of the footprints in the frame's depth, so that a surface is filled however far off it is. */
export async function traceFootprints(
  nodes: readonly PlaneNode[],
  { stack, frame, lattice, labels }: LabelledFrame,
  { scale, reach }: SceneSize,
): Promise<void> {
  const { gpu } = stack;
  const farthest = Math.min(reach, BEYOND_FARTHEST * (max(lattice.points, (point) => point?.depth) ?? 0));
  const { windows, wordCount } = windowsInView(nodes, lattice, farthest);
  if (wordCount === 0) return;
  const cameraFromWorld = mat4.inverse(lattice.camera.worldFromCamera);
  const packed = packWindows(
    windows.map(({ node: { id, footprint }, left, top, firstWord, wordsPerRow }) => ({
      firstCell: vec3.transformMat4(footprint.pointAt(left, top), cameraFromWorld),
      across: vec3.transformMat4Upper3x3(footprint.across, cameraFromWorld),
      down: vec3.transformMat4Upper3x3(footprint.down, cameraFromWorld),
      plane: id,
      firstWord,
      wordsPerRow,
    })),
  );
  const params = {
    latticeSize: [lattice.columns, lattice.rows],
    spacing: lattice.spacing,
    tolerance: [toleranceAt(0, scale), toleranceAt(1, 0)],
    windowCount: windows.length,
    wordCount,
    frame,
    farthest,
    scale,
  };
  const states = await gpu.scoped(async (scope) => {
    const buffers = {
      windows: scope.upload(packed),
      labels: scope.upload(labels),
      words: scope.buffer(wordCount * 4),
    };
    gpu.dispatch(kernel, { ...stack.buffers, ...buffers, params }, wordCount);
    return new Uint8Array(await gpu.read(buffers.words));
  });
  for (const { node, left, top, right, bottom, firstWord, wordsPerRow } of windows) {
    for (let y = top; y < bottom; y++) {
      const [from, to] = [4 * (firstWord + (y - top) * wordsPerRow), node.footprint.indexOf(left, y)];
      for (let x = 0; x < right - left; x++)
        if (states[from + x]) node.footprint.raise(to + x, states[from + x]);
    }
  }
}

/** The part of each footprint that may be in view, so that a frame's cost does not grow with the map. */
function windowsInView(
  nodes: readonly PlaneNode[],
  { camera }: Lattice,
  farthest: number,
): { windows: Window[]; wordCount: number } {
  const eye = cameraPosition(camera);
  const far = [0, camera.width].flatMap((u) =>
    [0, camera.height].map((v) => unproject(camera, u, v, farthest)),
  );
  const centred = { ...camera, worldFromCamera: mat4.setTranslation(camera.worldFromCamera, [0, 0, 0]) };
  const windows: Window[] = [];
  let wordCount = 0;
  for (const node of nodes) {
    if (distanceToPlane(node, eye) <= 0 || far.every((corner) => distanceToPlane(node, corner) > 0)) continue;
    const range = node.footprint.clip(node.footprint.rangeAround([eye, ...far], 0));
    if (range.left >= range.right || range.top >= range.bottom) continue;
    const corners = node.footprint.cornersOf(range).flatMap((corner) => vec3.subtract(corner, eye));
    if (!maySee(centred, Float32Array.from(corners))) continue;
    const wordsPerRow = Math.ceil((range.right - range.left) / 4);
    windows.push({ ...range, node, firstWord: wordCount, wordsPerRow });
    wordCount += wordsPerRow * (range.bottom - range.top);
  }
  return { windows, wordCount };
}
