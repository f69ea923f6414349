import { max, mean, range } from "d3-array";
import { type Box, boundsOf, boxSize } from "../src/geometry/box.ts";
import { transformMesh } from "../src/geometry/mesh.ts";
import { type Mat4, vec3 } from "../src/geometry/transform.ts";
import type { KnownRoom } from "./room.ts";

export interface Score {
  /** True objects over 20 cm, and those of them that were found. */
  wanted: number;
  found: number;
  missed: string[];
  /** Objects that were made. One that matches none is `spurious` where it lies on true objects, and else `unlabelled`. */
  made: number;
  spurious: number;
  unlabelled: number;
}

const MIN_METRES = 0.2;
const MIN_IOU = 0.5;
const SLACK_METRES = 0.03;

/** Compares the box of each found object's measured points with the boxes of the whole true meshes. */
export function scoreFound(
  { truth, capture }: KnownRoom,
  made: readonly { points: Float32Array }[],
  sceneFromCapture: Mat4,
): Score {
  const truths = [...truth].map(([id, mesh]) => ({
    id,
    box: boundsOf(transformMesh(mesh, sceneFromCapture).positions),
  }));
  const boxes = made.map(({ points }) => boundsOf(points));
  const wanted = truths
    .filter(({ box }) => Math.max(...boxSize(box)) > MIN_METRES)
    .map(({ id, box }) => ({ id, best: max(boxes, (other) => iou(box, other)) ?? 0 }));
  const missed = wanted.filter(({ best }) => best <= MIN_IOU);
  const unmatched = made.filter((_, i) => truths.every(({ box }) => iou(box, boxes[i]) <= MIN_IOU));
  const spurious = unmatched.filter(({ points }) => {
    const inside = range(0, points.length, 3).map((i) =>
      truths.some(({ box }) =>
        box.min.every(
          (low, k) => points[i + k] > low - SLACK_METRES && points[i + k] < box.max[k] + SLACK_METRES,
        ),
      ),
    );
    return (mean(inside, Number) ?? 0) > 0.5;
  });
  return {
    wanted: wanted.length,
    found: wanted.length - missed.length,
    missed: missed.map(({ id, best }) => `${id} (${capture.instanceNames[id]}): IoU ${best.toFixed(2)}`),
    made: made.length,
    spurious: spurious.length,
    unlabelled: unmatched.length - spurious.length,
  };
}

function iou(a: Box, b: Box): number {
  const volume = (box: Box): number => boxSize(box).reduce((product, side) => product * Math.max(0, side), 1);
  const both = volume({ min: vec3.max(a.min, b.min), max: vec3.min(a.max, b.max) });
  return both / (volume(a) + volume(b) - both);
}
