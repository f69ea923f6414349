import { type Intrinsics, resized } from "../geometry/camera.ts";
import { CaptureError, type Channel, type StoredFrame } from "./capture.ts";
import { undistort } from "./distortion.ts";
import type { FileTree } from "./file-tree.ts";
import { type Lens, type ListedFrame, placeOf, type RawChannel, type Source } from "./formats/format.ts";
import { requireObjectCount } from "./limits.ts";
import { imageHeader, readChannel, readColor } from "./read-channel.ts";
import { valueAt } from "./resample-frame.ts";

type Size = { width: number; height: number };

export interface UsableFrame extends ListedFrame {
  lens: Lens;
  depthIsRayLength?: boolean;
}

/** Sensors write this where they saw no surface. */
const SATURATED = 65535;
/** Two grids whose shapes differ by more than this factor do not show the same view. */
const MAX_STRETCH = 1.1;

/** Reads a frame's files and checks that they fit together. The colour image stays encoded. */
export async function readStoredFrame(files: FileTree, frame: UsableFrame): Promise<StoredFrame> {
  const name = placeOf(frame.color);
  const bytes = await readColor(files, frame.color);
  const header = imageHeader(name, bytes);
  const read = async (
    source?: Source<RawChannel>,
  ): Promise<Awaited<ReturnType<typeof readChannel>> | undefined> => {
    if (!source) return undefined;
    const channel = await readChannel(files, source);
    requireSameShape(placeOf(source), channel, name, header);
    return channel;
  };
  const [units, levels, ids, keep] = await Promise.all(
    [frame.depth, frame.confidence, frame.ids, frame.keep].map(read),
  );
  if (units?.bits && units.bits !== 16) {
    throw new CaptureError(`${frame.depth} has ${units.bits} bits a pixel, but depth must be a 16-bit PNG.`);
  }
  const depth = units && inMetres(units, frame.depthUnitsPerMetre);
  for (const mask of [levels, keep]) if (depth && mask) clearWhereZero(depth, mask);
  const stored: StoredFrame = {
    lens: lensOnColorGrid(frame.lens, name, header, depth ?? header),
    distortion: frame.lens.distortion,
    color: { bytes, extension: header.type.replace("jpeg", "jpg") },
    depth,
    confidence: levels && asBytes(levels, (level) => (level > 2 ? level : level * 128)),
    ids: ids && frame.ids ? asIds(placeOf(frame.ids), ids) : undefined,
    keep: keep && asBytes(keep, (value) => (value ? 255 : 0)),
  };
  if (frame.ids && stored.ids?.values instanceof Uint16Array)
    requireObjectCount(placeOf(frame.ids), stored.ids.values);
  if (depth && frame.depthIsRayLength) alongAxis(depth, stored);
  return stored;
}

function inMetres({ width, height, values }: RawChannel, unitsPerMetre: number): Channel<Float32Array> {
  const metres = new Float32Array(values.length);
  for (let i = 0; i < values.length; i++) {
    if (values[i] > 0 && values[i] < SATURATED) metres[i] = values[i] / unitsPerMetre;
  }
  return { width, height, values: metres };
}

function asBytes({ width, height, values }: RawChannel, convert: (value: number) => number): Channel {
  const bytes = new Uint8Array(values.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = Math.min(255, convert(values[i]));
  return { width, height, values: bytes };
}

/** Segmenters mark the background as -1 in an array of their own. */
function asIds(place: string, { width, height, values }: RawChannel): Channel {
  if (values instanceof Uint8Array || values instanceof Uint16Array) return { width, height, values };
  const ids = new Uint16Array(values.length);
  for (let i = 0; i < ids.length; i++) {
    ids[i] = Math.max(0, values[i]);
    if (ids[i] !== values[i] && !(values[i] < 0)) {
      throw new CaptureError(`${place} holds ${values[i]}, but an id is a whole number up to 65535.`);
    }
  }
  return { width, height, values: ids };
}

function clearWhereZero({ width, height, values }: Channel<Float32Array>, mask: RawChannel): void {
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (!valueAt(mask, (x + 0.5) / width, (y + 0.5) / height)) values[y * width + x] = 0;
    }
  }
}

/** Turns distances from the camera into depths. */
function alongAxis(
  { width, height, values }: Channel<Float32Array>,
  { lens, distortion }: StoredFrame,
): void {
  for (let i = 0; i < values.length; i++) {
    let [u, v] = [((i % width) + 0.5) / width, (Math.floor(i / width) + 0.5) / height];
    if (distortion) [u, v] = undistort(lens, distortion, u, v);
    const [x, y] = [(u * lens.width - lens.cx) / lens.fx, (v * lens.height - lens.cy) / lens.fy];
    values[i] = values[i] / Math.sqrt(1 + x * x + y * y) || 0;
  }
}

function lensOnColorGrid(
  { fx, fy, cx, cy, grid, source }: Lens,
  path: string,
  color: Size,
  depth: Size,
): Intrinsics {
  const offCentre = ({ width, height }: Size): number =>
    Math.max(Math.abs(cx / width - 0.5), Math.abs(cy / height - 0.5));
  // A bare matrix is for the colour or the depth, whichever has its middle at the principal point.
  const { width, height } =
    grid === "color" ? color : (grid ?? (offCentre(depth) < offCentre(color) ? depth : color));
  if (typeof grid === "object") requireSameShape(path, color, source, grid);
  else if (!(offCentre({ width, height }) < 0.22)) {
    throw new CaptureError(
      `${source} puts the principal point at (${cx}, ${cy}), far from the middle of ${path} (${describe(color)}). Give the intrinsics for the images' size.`,
    );
  }
  return resized({ width, height, fx, fy, cx, cy }, color.width, color.height);
}

export function haveSameShape(size: Size, other: Size): boolean {
  const stretch = size.width / size.height / (other.width / other.height);
  return stretch < MAX_STRETCH && stretch > 1 / MAX_STRETCH;
}

function requireSameShape(name: string, size: Size, otherName: string, other: Size): void {
  if (haveSameShape(size, other)) return;
  throw new CaptureError(
    `${name} is ${describe(size)}, but ${otherName} is ${describe(other)}: they must show the same view.`,
  );
}

function describe({ width, height }: Size): string {
  return `${width}x${height}`;
}
