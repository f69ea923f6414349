import { resized } from "../geometry/camera.ts";
import type { Mat4 } from "../geometry/transform.ts";
import type { Channel, LoadedImage, StoredFrame } from "./capture.ts";
import type { DecodeImage } from "./decode-image.ts";
import { distort } from "./distortion.ts";

/** Neighbouring depths further apart than this ratio are different surfaces, and are not blended. */
const MAX_BLEND_RATIO = 1.03;

/** Puts every channel on one pinhole grid: the depth's, shrunk to at most `maxPixels`. */
export async function resampleFrame(
  stored: StoredFrame,
  worldFromCamera: Mat4,
  maxPixels: number,
  decodeImage: DecodeImage,
): Promise<LoadedImage> {
  const { distortion, confidence } = stored;
  const grid = stored.depth ?? stored.lens;
  const shrink = Math.min(1, Math.sqrt(maxPixels / (grid.width * grid.height)));
  const [width, height] = [grid.width, grid.height].map((side) =>
    Math.max(1, Math.floor(side * shrink + 1e-9)),
  );
  const lens = resized(stored.lens, width, height);
  const color = await resampleColor(stored, width, height, decodeImage);
  const depth = new Float32Array(width * height);
  const ids = stored.ids && new Uint16Array(width * height);
  const exact = shrink === 1 && !distortion;
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i++) {
      let u = (x + 0.5) / width;
      let v = (y + 0.5) / height;
      if (distortion) [u, v] = distort(lens, distortion, u, v);
      if (!isInside(u, v)) continue;
      if (stored.depth) depth[i] = exact ? stored.depth.values[i] : depthAt(stored.depth, u, v);
      color[i * 4 + 3] = confidence ? valueAt(confidence, u, v) : 255;
      if (ids && stored.ids && (!stored.keep || valueAt(stored.keep, u, v)))
        ids[i] = valueAt(stored.ids, u, v);
    }
  }
  return { camera: { ...lens, worldFromCamera }, depth, color, ids, photoWidth: stored.lens.width };
}

/** The colour alone, as RGBA on a pinhole grid of any size. It is all zeros where the lens saw nothing. */
export async function resampleColor(
  { color, lens, distortion }: StoredFrame,
  width: number,
  height: number,
  decodeImage: DecodeImage,
): Promise<Uint8Array> {
  const decoded = new Uint8Array(await decodeImage(color.bytes, width, height));
  if (!distortion) return decoded;
  const bent = { width, height, values: new Uint32Array(decoded.buffer) };
  const straight = bent.values.map((_, i) => {
    const [u, v] = distort(
      lens,
      distortion,
      ((i % width) + 0.5) / width,
      (Math.floor(i / width) + 0.5) / height,
    );
    return isInside(u, v) ? valueAt(bent, u, v) : 0;
  });
  return new Uint8Array(straight.buffer);
}

export function isInside(u: number, v: number): boolean {
  return u >= 0 && u < 1 && v >= 0 && v < 1;
}

/** The nearest value, so that no id is invented. `u` and `v` run from 0 to 1 across the image. */
export function valueAt({ width, height, values }: Channel<ArrayLike<number>>, u: number, v: number): number {
  return values[Math.floor(v * height) * width + Math.floor(u * width)];
}

/** Inverse depth is linear across a plane, so blending it leaves planes flat. */
function depthAt(depth: Channel<Float32Array>, u: number, v: number): number {
  const { width, height, values } = depth;
  const [x, y] = [u * width - 0.5, v * height - 0.5];
  if (x < 0 || y < 0 || x >= width - 1 || y >= height - 1) return valueAt(depth, u, v);
  const i = Math.floor(y) * width + Math.floor(x);
  const [a, b, c, d] = [values[i], values[i + 1], values[i + width], values[i + width + 1]];
  if (Math.max(a, b, c, d) >= Math.min(a, b, c, d) * MAX_BLEND_RATIO) return valueAt(depth, u, v);
  const [s, t] = [x % 1, y % 1];
  return 1 / ((1 - t) * ((1 - s) / a + s / b) + t * ((1 - s) / c + s / d));
}
