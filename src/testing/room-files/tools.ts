import { toRows } from "../../geometry/transform.ts";
import { type Files, inFolder } from "../capture-files.ts";
import { f64, packed, u32, u64 } from "./binary.ts";
import {
  colorPng,
  depthPng,
  eachFrame,
  mapPng,
  metres,
  poseOf,
  splitPose,
  type TestFrame,
  type TestRoom,
  table,
} from "./test-room.ts";

/** Point i is seen by frame i alone. */
export const SPARSE_POINTS = [
  [0, 1, 0.5],
  [1, 2, 0.25],
  [-1, 2, 1.5],
];

const nameOf = (i: number): string => `a (${i}).jpg`;
/** Ids are in no order, and have gaps. */
const idOf = (i: number): number => 90 - 7 * i;

function colmapPose(frame: TestFrame): number[] {
  const { xyzw, xyz } = splitPose(poseOf(frame, "inverse"));
  return [xyzw[3], ...xyzw.slice(0, 3), ...xyz];
}

export function colmapText({ width, height, frames }: TestRoom, name = nameOf, model = ["PINHOLE"]): Files {
  const { fx, fy, cx, cy } = frames[0].camera;
  const images = frames.map((frame, i) => [
    [idOf(i), ...colmapPose(frame), 4, name(i)],
    i % 2 ? [2.5, 3, i, 4, 5, -1] : [],
  ]);
  return {
    "cameras.txt": `# Camera list\n${table([[4, model[0], width, height, fx, fy, cx, cy, ...model.slice(1)]])}`,
    "images.txt": `# Image list\n${table(images.reverse().flat())}`,
    "points3D.txt": table(SPARSE_POINTS.map((point, i) => [i, ...point, 9, 9, 9, 0.5, idOf(i), 0])),
  };
}

export function colmapWithSensorDepth(room: TestRoom, model?: string[]): Files {
  return {
    ...inFolder("sparse/0", colmapText(room, nameOf, model)),
    ...eachFrame(room, (frame, i) => ({
      [`images/${nameOf(i)}`]: colorPng(frame),
      [`depth/a (${i}).png`]: depthPng(frame),
    })),
  };
}

export function colmapDense(room: TestRoom): Files {
  const { width, height, frames } = room;
  const { fx, fy, cx, cy } = frames[0].camera;
  const images = frames.map((frame, i) =>
    packed(u32(idOf(i)), f64(...colmapPose(frame)), u32(4), `${nameOf(i)}\0`, u64(1), f64(2.5, 3), u64(i)),
  );
  const points = SPARSE_POINTS.map((point, i) =>
    packed(u64(i), f64(...point), Uint8Array.of(9, 9, 9), f64(0.5), u64(1), u32(idOf(i), 0)),
  );
  return {
    "sparse/cameras.bin": packed(u64(1), u32(4, 1), u64(width, height), f64(fx, fy, cx, cy)),
    "sparse/images.bin": packed(u64(images.length), ...images),
    "sparse/points3D.bin": packed(u64(points.length), ...points),
    ...eachFrame(room, (frame, i) => ({
      [`images/${nameOf(i)}`]: colorPng(frame),
      [`stereo/depth_maps/${nameOf(i)}.geometric.bin`]: packed(`${width}&${height}&1&`, metres(frame)),
    })),
  };
}

function manifest(
  { width: w, height: h, frames }: TestRoom,
  top: object,
  paths: (i: number) => object,
): Files {
  const { fx: fl_x, fy: fl_y, cx, cy } = frames[0].camera;
  const entries = frames.map((frame, i) => ({
    ...paths(i),
    transform_matrix: toRows(poseOf(frame, "opengl")),
  }));
  return {
    "transforms.json": JSON.stringify({ w, h, fl_x, fl_y, cx, cy, ...top, frames: entries }, null, 1),
  };
}

export function nerfstudio(room: TestRoom, top = {}): Files {
  return {
    ...manifest(room, top, (i) => ({
      file_path: `images/${i}.png`,
      depth_file_path: `depth/${i}.png`,
      instance_file_path: `instances/${i}.png`,
    })),
    ...eachFrame(room, (frame, i) => ({
      [`images/${i}.png`]: colorPng(frame),
      [`depth/${i}.png`]: depthPng(frame),
      [`instances/${i}.png`]: mapPng(frame, frame.ids, 8),
    })),
  };
}

/** As SplaTAM's recorder writes it. */
export function nerfCapture(room: TestRoom): Files {
  return {
    ...manifest(room, { integer_depth_scale: 10 / 65535 }, (i) => ({
      file_path: `rgb/${i}`,
      depth_path: `depth/${i}.png`,
    })),
    ...eachFrame(room, (frame, i) => ({
      [`rgb/${i}.png`]: colorPng(frame, 2),
      [`depth/${i}.png`]: depthPng(frame, 6553.5),
    })),
  };
}
