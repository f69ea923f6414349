import { type Intrinsics, resized } from "../geometry/camera.ts";
import { CaptureError, type Channel, type StoredFrame } from "./capture.ts";
import type { FileTree } from "./file-tree.ts";
import type { Lens, ListedFrame } from "./formats/format.ts";
import { imageHeader, readChannel } from "./read-channel.ts";
import { valueAt } from "./resample-frame.ts";

type Size = { width: number; height: number };

/** Sensors write this where they saw no surface. */
const SATURATED = 65535;
/** Two grids whose shapes differ by more than this factor do not show the same view. */
const MAX_STRETCH = 1.1;

/** Reads a frame's files and checks that they fit together. The colour image stays encoded. */
export async function readStoredFrame(files: FileTree, frame: ListedFrame): Promise<StoredFrame> {
  const bytes = await files.bytes(frame.color);
  const colorHeader = imageHeader(frame.color, bytes);
  const read = async (path: string): Promise<Channel & { bits: number }> => {
    const channel = await readChannel(files, path);
    requireSameShape(path, channel, frame.color, colorHeader);
    return channel;
  };
  const [units, levels, ids, keep] = await Promise.all(
    [frame.depth, frame.confidence, frame.ids, frame.keep].map((path) => (path ? read(path) : undefined)),
  );
  if (units && units.bits !== 16) {
    throw new CaptureError(`${frame.depth} has ${units.bits} bits a pixel, but depth must be a 16-bit PNG.`);
  }
  const depth = units && inMetres(units, frame.depthUnitsPerMetre);
  for (const mask of [levels, keep]) if (depth && mask) clearWhereZero(depth, mask);
  return {
    lens: lensOnColorGrid(frame.lens, frame.color, colorHeader, depth ?? colorHeader),
    distortion: frame.lens.distortion,
    color: { bytes, extension: colorHeader.type.replace("jpeg", "jpg") },
    depth,
    confidence: levels && { ...levels, values: levels.values.map((level) => Math.min(255, level * 128)) },
    ids,
    keep,
  };
}

function inMetres({ width, height, values }: Channel, unitsPerMetre: number): Channel<Float32Array> {
  const metres = new Float32Array(values.length);
  for (let i = 0; i < values.length; i++) if (values[i] !== SATURATED) metres[i] = values[i] / unitsPerMetre;
  return { width, height, values: metres };
}

function clearWhereZero({ width, height, values }: Channel<Float32Array>, mask: Channel): void {
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (!valueAt(mask, (x + 0.5) / width, (y + 0.5) / height)) values[y * width + x] = 0;
    }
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

function requireSameShape(name: string, size: Size, otherName: string, other: Size): void {
  const stretch = size.width / size.height / (other.width / other.height);
  if (stretch < MAX_STRETCH && stretch > 1 / MAX_STRETCH) return;
  throw new CaptureError(
    `${name} is ${describe(size)}, but ${otherName} is ${describe(other)}: they must show the same view.`,
  );
}

function describe({ width, height }: Size): string {
  return `${width}x${height}`;
}
