import { Graph, type OnnxRuntime } from "../flow/onnx.ts";

/** The distance between the two images in `pairs` (eight bytes a pixel), cropped to the pixels that count and black elsewhere. */
export type Lpips = (pairs: Uint8Array, width: number, counts: (pixel: number) => boolean) => Promise<number>;

const SIDE = 256;

/** From the user's own weights: an ONNX graph of two 1 x 3 x 256 x 256 images, from -1 to 1, that gives one number. */
export async function loadLpips(runtime: OnnxRuntime, bytes: Uint8Array): Promise<Lpips> {
  const graph = await Graph.load(runtime, bytes);
  if (graph.inputNames.length !== 2)
    throw new Error(`an LPIPS graph takes two images, and this takes ${graph.inputNames.length} inputs`);
  return (pairs, width, counts) => {
    const height = pairs.length / 8 / width;
    let [left, top, right, bottom] = [width, height, 0, 0];
    for (let i = 0; i < width * height; i++) {
      if (!counts(i)) continue;
      const [x, y] = [i % width, Math.floor(i / width)];
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), y + 1];
    }
    const step = Math.max(right - left, bottom - top) / SIDE;
    const crop = (which: number): Float32Array =>
      new Float32Array(3 * SIDE * SIDE).map((_, i) => {
        const x = Math.floor((left + right) / 2 + ((i % SIDE) + 0.5 - SIDE / 2) * step);
        const y = Math.floor((top + bottom) / 2 + ((Math.floor(i / SIDE) % SIDE) + 0.5 - SIDE / 2) * step);
        const inside = x >= left && x < right && y >= top && y < bottom && counts(y * width + x);
        return inside ? pairs[(y * width + x) * 8 + which * 4 + Math.floor(i / SIDE ** 2)] / 127.5 - 1 : -1;
      });
    return runtime.gpu.scoped(async (scope) => {
      const inputs = graph.inputNames.map((name, which) => [
        name,
        new runtime.ort.Tensor(crop(which), [1, 3, SIDE, SIDE]),
      ]);
      const [distance] = Object.values(await graph.run(scope, Object.fromEntries(inputs)));
      return Number((await distance.getData())[0]);
    });
  };
}
