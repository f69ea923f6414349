import { dirname, extname } from "pathe";
import { mat4 } from "../../geometry/transform.ts";
import { CaptureError } from "../capture.ts";
import { Cursor } from "../cursor.ts";
import { distortionOf } from "../distortion.ts";
import { byNumber, type FileTree } from "../file-tree.ts";
import { requireFrameCount, requireImageSize } from "../limits.ts";
import { numbersOf, readLines } from "../read-text.ts";
import type { Lens, ListedFrame } from "./format.ts";
import { fromQuaternion } from "./poses.ts";

export interface ColmapView extends Pick<ListedFrame, "lens" | "worldFromCamera" | "poseSource"> {
  id: number;
  name: string;
}

export interface ColmapPoints {
  positions: number[];
  /** The points that each image saw, by the image's id. */
  seenBy: Map<number, number[]>;
}

/** `pose` is the quaternion w, x, y, z and the translation, from world to camera. */
type Image = { id: number; pose: number[]; camera: number; name: string; place: string };

/** Each camera model's parameters, in the order of the models' numbers. */
const MODELS = Object.entries({
  SIMPLE_PINHOLE: "f cx cy",
  PINHOLE: "fx fy cx cy",
  SIMPLE_RADIAL: "f cx cy k1",
  RADIAL: "f cx cy k1 k2",
  OPENCV: "fx fy cx cy k1 k2 p1 p2",
  OPENCV_FISHEYE: "fx fy cx cy k1 k2 k3 k4",
  FULL_OPENCV: "fx fy cx cy k1 k2 p1 p2 k3 k4 k5 k6",
  FOV: "",
  SIMPLE_RADIAL_FISHEYE: "f cx cy k1",
  RADIAL_FISHEYE: "f cx cy k1 k2",
  THIN_PRISM_FISHEYE: "",
  RAD_TAN_THIN_PRISM_FISHEYE: "",
  SIMPLE_DIVISION: "",
  DIVISION: "",
  SIMPLE_FISHEYE: "f cx cy",
  FISHEYE: "fx fy cx cy",
});

export function hasColmapModel(files: FileTree, folder: string): boolean {
  return Boolean(modelFile(files, folder, "cameras") && modelFile(files, folder, "images"));
}

/** The registered images, sorted by name. */
export async function readColmapViews(files: FileTree, folder: string): Promise<ColmapView[]> {
  const [camerasPath = "", imagesPath = ""] = ["cameras", "images"].map((name) =>
    modelFile(files, folder, name),
  );
  const lenses = await (isBinary(camerasPath) ? binaryCameras : textCameras)(files, camerasPath);
  const images = await (isBinary(imagesPath) ? binaryImages : textImages)(files, imagesPath);
  const views = images.map(({ id, pose: [w, x, y, z, ...translation], camera, name, place }) => {
    const lens = lenses.get(camera);
    if (!lens) throw new CaptureError(`${place} names camera ${camera}, which ${camerasPath} lacks.`);
    const worldFromCamera = mat4.inverse(fromQuaternion([x, y, z, w], translation));
    return { id, name, lens, worldFromCamera, poseSource: place };
  });
  return views.sort((a, b) => byNumber(a.name, b.name));
}

export async function readColmapPoints(files: FileTree, path: string): Promise<ColmapPoints> {
  const points: ColmapPoints = { positions: [], seenBy: new Map() };
  /** `track` is pairs of an image's id and a feature's index. */
  const add = (position: number[], track: number[]): void => {
    if (!position.every(Number.isFinite)) return;
    const index = points.positions.push(...position) / 3 - 1;
    for (let i = 0; i < track.length; i += 2) {
      if (!points.seenBy.get(track[i])?.push(index)) points.seenBy.set(track[i], [index]);
    }
  };
  if (isBinary(path)) {
    const file = await Cursor.open(files, path, 2 ** 20);
    for (let left = await readCount(file); left > 0; left--) {
      await file.need(51);
      file.skip(8);
      const position = file.doubles(3);
      file.skip(11);
      const length = file.uint64() * 2;
      await file.need(length * 4);
      add(
        position,
        Array.from({ length }, () => file.uint32()),
      );
    }
  } else {
    for (const line of await readLines(files, path)) {
      const numbers = numbersOf(line);
      if (numbers.length < 8)
        throw new CaptureError(`${line.place}: expected 8 numbers or more, found ${numbers.length}.`);
      add(numbers.slice(1, 4), numbers.slice(8));
    }
  }
  return points;
}

/** Binary wins, as in COLMAP. */
export function modelFile(files: FileTree, folder: string, name: string): string | undefined {
  return files.find(folder, `${name}.bin`) ?? files.find(folder, `${name}.txt`);
}

function isBinary(path: string): boolean {
  return extname(path).toLowerCase() === ".bin";
}

async function readCount(file: Cursor): Promise<number> {
  await file.need(8);
  return file.uint64();
}

function parameterNames(model: string, source: string): string[] {
  const names = MODELS.find(([name]) => name === model)?.[1];
  if (names) return names.split(" ");
  throw new CaptureError(
    `${source}: the camera model ${model} is not supported. Run COLMAP's image_undistorter on ${dirname(source)}/ first.`,
  );
}

/** COLMAP's pixel centres are at +0.5 already. */
function lensOf(model: string, [width, height]: number[], values: number[], source: string): Lens {
  const names = parameterNames(model, source);
  if (values.length !== names.length) {
    throw new CaptureError(`${source}: ${model} has ${names.length} parameters, not ${values.length}.`);
  }
  requireImageSize(source, width, height);
  const {
    f,
    fx = f,
    fy = f,
    cx,
    cy,
    ...terms
  } = Object.fromEntries(names.map((name, i) => [name, values[i]]));
  return { fx, fy, cx, cy, grid: { width, height }, distortion: distortionOf(model, terms, source), source };
}

async function textCameras(files: FileTree, path: string): Promise<Map<number, Lens>> {
  const lenses = new Map<number, Lens>();
  for (const { place, text } of await readLines(files, path)) {
    const [first, model = "(none)", ...rest] = text.split(/\s+/);
    const [id, width, height, ...values] = numbersOf({ place, text: [first, ...rest].join(" ") });
    lenses.set(id, lensOf(model.slice(0, 40), [width, height], values, place));
  }
  return lenses;
}

async function binaryCameras(files: FileTree, path: string): Promise<Map<number, Lens>> {
  const file = await Cursor.open(files, path);
  const lenses = new Map<number, Lens>();
  for (let left = await readCount(file); left > 0; left--) {
    await file.need(24);
    const [id, number, ...size] = [file.uint32(), file.uint32(), file.uint64(), file.uint64()];
    const model = MODELS[number]?.[0] ?? `number ${number}`;
    const count = parameterNames(model, path).length;
    await file.need(count * 8);
    lenses.set(id, lensOf(model, size, file.doubles(count), path));
  }
  return lenses;
}

/** An image's second line, its features, may be blank or absent, so it is known by what it holds and not by its place. */
async function textImages(files: FileTree, path: string): Promise<Image[]> {
  const lines = (await readLines(files, path)).filter(({ text }) => {
    const words = text.split(/\s+/, 11);
    return (
      Number.isNaN(Number(words.at(-1))) || words.length % 3 === 1 || Number.isNaN(Number(words[9] ?? 0))
    );
  });
  requireFrameCount(path, lines.length);
  return lines.map(({ place, text }) => {
    const [, numbers = text, name] = text.match(/^((?:\S+\s+){9})(.+)$/) ?? [];
    if (!name)
      throw new CaptureError(`${place}: expected an id, a quaternion, a translation, a camera and a name.`);
    const [id, ...pose] = numbersOf({ place, text: numbers }, 9);
    return { id, pose: pose.slice(0, 7), camera: pose[7], name, place };
  });
}

async function binaryImages(files: FileTree, path: string): Promise<Image[]> {
  const file = await Cursor.open(files, path, 2 ** 13);
  const count = await readCount(file);
  requireFrameCount(path, count);
  const images: Image[] = [];
  while (images.length < count) {
    await file.need(64);
    const [id, pose, camera, name] = [file.uint32(), file.doubles(7), file.uint32(), await file.name()];
    file.skip((await readCount(file)) * 24);
    images.push({ id, pose, camera, name, place: `${path}, image ${id}` });
  }
  return images;
}
