import { type Camera, cameraPosition, lookAt, unproject } from "../../geometry/camera.ts";
import { type Mat4, mat4, quat, toRows, vec3 } from "../../geometry/transform.ts";
import { type Files, greyPng } from "../capture-files.ts";

/** A room that is traced exactly, to be written in each format. */
export interface TestRoom {
  width: number;
  height: number;
  frames: TestFrame[];
}

export interface TestFrame {
  camera: Camera;
  millimetres: number[];
  ids: number[];
  /** The whole picture has this grey, which tells the frame. */
  grey: number;
}

/** +Z is up. The crates, 1 and 2, are of one size; 3 is the room, and 4 is behind every camera. */
export const BOXES = [
  { id: 1, name: "crate", min: [-0.9, 0.6, 0.01], max: [-0.2, 1.2, 0.8] },
  { id: 2, name: "crate", min: [0.3, 0.9, 0.01], max: [1, 1.5, 0.8] },
  { id: 3, name: "wall", min: [-2.5, -3, 0], max: [2.5, 2, 2.6] },
  { id: 4, name: "bin", min: [-0.2, -2.9, 0.01], max: [0.2, -2.6, 0.4] },
];

/** `bend` gives the place in a pinhole's image that a pixel shows. */
export function testRoom(
  width = 256,
  bend = (_: Camera, u: number, v: number): number[] => [u, v],
): TestRoom {
  const height = width * 0.75;
  const lens = { width, height, fx: 0.8 * width, fy: 0.83 * width, cx: 0.47 * width, cy: 0.52 * height };
  const frames = [-1.1, 0.2, 1.3].map((x, i): TestFrame => {
    const worldFromCamera = lookAt([x, -1.4 + 0.2 * i, 1.5], [0.1 * i, 1, 0.4], [0.1, 0, 1]);
    const camera = { ...lens, worldFromCamera };
    const hits = Array.from({ length: width * height }, (_, at) => {
      const [u, v] = bend(camera, (at % width) + 0.5, Math.floor(at / width) + 0.5);
      return trace(cameraPosition(camera), unproject(camera, u, v, 1));
    });
    const millimetres = hits.map(([depth]) => Math.round(depth * 1000));
    return { camera, millimetres, ids: hits.map(([, id]) => (id === 3 ? 0 : id)), grey: 60 + 50 * i };
  });
  return { width, height, frames };
}

function trace(eye: number[], ahead: number[]): [depth: number, id: number] {
  let nearest: [number, number] = [Infinity, 0];
  for (const { id, min, max } of BOXES) {
    let [enter, leave] = [-Infinity, Infinity];
    for (let k = 0; k < 3; k++) {
      const [a, b] = [(min[k] - eye[k]) / (ahead[k] - eye[k]), (max[k] - eye[k]) / (ahead[k] - eye[k])];
      [enter, leave] = [Math.max(enter, Math.min(a, b)), Math.min(leave, Math.max(a, b))];
    }
    const depth = enter > 0 ? enter : leave;
    if (enter < leave && depth > 0 && depth < nearest[0]) nearest = [depth, id];
  }
  return nearest;
}

export function eachFrame({ frames }: TestRoom, write: (frame: TestFrame, i: number) => Files): Files {
  return Object.assign({}, ...frames.map(write));
}

export function padded(number: number, digits = 6): string {
  return String(number).padStart(digits, "0");
}

export function mapPng({ camera }: TestFrame, values: number[], bits: 8 | 16 = 16): Uint8Array {
  return greyPng((x, y) => values[y * camera.width + x], bits, camera.width, camera.height);
}

export function depthPng(frame: TestFrame, unitsPerMetre = 1000): Uint8Array {
  return mapPng(
    frame,
    frame.millimetres.map((value) => Math.round((value * unitsPerMetre) / 1000)),
  );
}

/** Readers go by content, so this serves where a format has a JPEG. */
export function colorPng({ camera, grey }: TestFrame, scale = 1): Uint8Array {
  return greyPng(grey, 8, camera.width * scale, camera.height * scale);
}

export function metres({ millimetres }: TestFrame): Float32Array {
  return Float32Array.from(millimetres, (value) => value / 1000);
}

/** For an image `scale` times the size, with pixel centres at whole numbers. */
export function openCvLens({ camera: { fx, fy, cx, cy } }: TestFrame, scale = 1): number[] {
  return [fx * scale, fy * scale, cx * scale - 0.5, cy * scale - 0.5];
}

export function lensRows(frame: TestFrame, scale = 1): number[][] {
  const [fx, fy, cx, cy] = openCvLens(frame, scale);
  return [
    [fx, 0, cx],
    [0, fy, cy],
    [0, 0, 1],
  ];
}

export function padToFour(rows: number[][]): number[][] {
  return [...rows.map((row) => [...row, 0]), [0, 0, 0, 1]];
}

export function poseOf({ camera }: TestFrame, as: "opencv" | "opengl" | "inverse" = "opencv"): Mat4 {
  const pose = camera.worldFromCamera;
  return as === "inverse" ? mat4.inverse(pose) : as === "opengl" ? mat4.scale(pose, [1, -1, -1]) : pose;
}

export function flat(pose: Mat4): number[] {
  return toRows(pose).flat();
}

export function splitPose(pose: Mat4): { xyzw: number[]; xyz: number[] } {
  return { xyzw: quat.fromMat(pose), xyz: vec3.getTranslation(pose) };
}

export function table(rows: (number | string)[][], separator = " "): string {
  return rows.map((row) => `${row.join(separator)}\n`).join("");
}
