import { quickselect } from "d3-array";
import type { FrameStack } from "../../../frames/frame-stack.ts";
import type { Vec3 } from "../../../geometry/transform.ts";

/** One frame's sight of an object. */
export interface View {
  width: number;
  height: number;
  /** 1 where the object is. */
  mask: Uint8Array;
  /** x left, y up and z forward, as SAM 3D has them. NaN where unknown. */
  points: Float32Array;
  /** Its colours are in `buffer` from the word `first`, with `scale` times the pixels each way. */
  photo: { buffer: GPUBuffer; first: number; scale: number };
}

/** A point p is given to the model as (p - shift) / scale. */
export interface PointScaling {
  shift: Vec3;
  scale: number;
}

/** The frame's metric depth is the point map. */
export async function viewOf(stack: FrameStack, frame: number, id: number): Promise<View> {
  const { camera, depth, ids } = await stack.read(frame);
  const { width, height, fx, fy, cx, cy } = camera;
  const points = new Float32Array(depth.length * 3);
  for (let i = 0; i < depth.length; i++) {
    const z = depth[i] || Number.NaN;
    points[i * 3] = ((cx - (i % width) - 0.5) / fx) * z;
    points[i * 3 + 1] = ((cy - Math.floor(i / width) - 0.5) / fy) * z;
    points[i * 3 + 2] = z;
  }
  const photo = { ...stack.photos, first: stack.firstPixels[frame] * stack.photos.scale ** 2 };
  return { width, height, points, photo, mask: new Uint8Array(ids.map((own) => Number(own === id))) };
}

/** From the object's median point, and the whole frame's median distance from it. */
export function pointScalingOf({ mask, points }: View): PointScaling {
  const known = Int32Array.from(mask.keys()).filter((i) => !Number.isNaN(points[i * 3]));
  const own = known.filter((i) => mask[i]);
  // A helper may show the object only where there is no depth.
  const centring = own.length ? own : known;
  const shift = [0, 1, 2].map((axis) => lowerMedian(centring, (i) => points[i * 3 + axis]) ?? 0);
  const away = (i: number, axis: number): number => Math.abs(points[i * 3 + axis] - shift[axis]);
  return { shift, scale: lowerMedian(known, (i) => Math.max(away(i, 0), away(i, 1), away(i, 2))) || 1 };
}

function lowerMedian(pixels: Int32Array, valueAt: (pixel: number) => number): number | undefined {
  const values = Array.from(pixels, valueAt);
  const middle = (values.length - 1) >> 1;
  return values.length ? quickselect(values, middle)[middle] : undefined;
}
