import { toRows } from "../../geometry/transform.ts";
import type { Files } from "../capture-files.ts";
import { greyVideo, lzfseStored } from "./binary.ts";
import {
  colorPng,
  depthPng,
  eachFrame,
  flat,
  lensRows,
  mapPng,
  metres,
  openCvLens,
  padded,
  poseOf,
  splitPose,
  type TestFrame,
  type TestRoom,
  table,
} from "./test-room.ts";

const confidencePng = (frame: TestFrame, level: number): Uint8Array =>
  mapPng(
    frame,
    frame.ids.map(() => level),
    8,
  );

export function polycam(room: TestRoom, kind: "" | "corrected_" = ""): Files {
  return eachFrame(room, (frame, i) => {
    const [fx, fy, cx, cy] = openCvLens(frame, 2);
    const rows = toRows(poseOf(frame, "opengl")).slice(0, 3);
    const pose = Object.fromEntries(rows.flatMap((row, r) => row.map((value, c) => [`t_${r}${c}`, value])));
    const size = kind ? {} : { width: room.width * 2, height: room.height * 2 };
    const time = 99_999_000 + i * 900;
    return {
      [`keyframes/${kind}cameras/${time}.json`]: JSON.stringify({ fx, fy, cx, cy, ...size, ...pose }),
      [`keyframes/${kind}images/${time}.jpg`]: colorPng(frame, 2),
      [`keyframes/depth/${time}.png`]: depthPng(frame),
      [`keyframes/confidence/${time}.png`]: confidencePng(frame, 127),
    };
  });
}

export function record3d(room: TestRoom): Files {
  const poses = room.frames
    .map((frame) => splitPose(poseOf(frame, "opengl")))
    .map(({ xyzw, xyz }) => [...xyzw, ...xyz]);
  const [fx, fy, cx, cy] = openCvLens(room.frames[0], 2);
  return {
    metadata: JSON.stringify({
      w: room.width * 2,
      h: room.height * 2,
      K: [fx, 0, 0, 0, fy, 0, cx, cy, 1],
      poses,
    }),
    ...eachFrame(room, (frame, i) => ({
      [`rgbd/${i}.jpg`]: colorPng(frame, 2),
      [`rgbd/${i}.depth`]: lzfseStored(metres(frame)),
      [`rgbd/${i}.conf`]: lzfseStored(new Uint8Array(frame.ids.length).fill(2)),
    })),
  };
}

export async function strayScanner(room: TestRoom): Promise<Files> {
  const scale = 256 / room.width;
  const rows = room.frames.map((frame, i) => {
    const { xyzw, xyz } = splitPose(poseOf(frame));
    return [3051.2 + i / 60, padded(i), ...xyz, ...xyzw];
  });
  return {
    "camera_matrix.csv": table(lensRows(room.frames[0], scale), ", "),
    "odometry.csv": table(["timestamp frame x y z qx qy qz qw".split(" "), ...rows], ", "),
    "rgb.mp4": await greyVideo(
      room.frames.map(({ grey }) => grey),
      256,
      192,
      "mp4",
    ),
    ...eachFrame(room, (frame, i) => ({
      [`depth/${padded(i)}.png`]: depthPng(frame),
      [`confidence/${padded(i)}.png`]: confidencePng(frame, 2),
    })),
  };
}

export function scannerApp(room: TestRoom): Files {
  return eachFrame(room, (frame, i) => ({
    [`frame_${padded(3 * i, 5)}.json`]: JSON.stringify({
      cameraPoseARFrame: flat(poseOf(frame, "opengl")),
      intrinsics: lensRows(frame, 2).flat(),
    }),
    [`frame_${padded(3 * i, 5)}.jpg`]: colorPng(frame, 2),
    [`depth_${padded(3 * i, 5)}.png`]: depthPng(frame),
    [`conf_${padded(3 * i, 5)}.png`]: confidencePng(frame, 2),
  }));
}
