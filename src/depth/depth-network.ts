import type { Tensor } from "onnxruntime-common";
import { basename } from "pathe";
import { blaming, CaptureError, type Channel } from "../capture/capture.ts";
import type { SourceFile } from "../capture/file-tree.ts";
import { Graph, type OnnxRuntime } from "../flow/onnx.ts";
import { type Intrinsics, resized } from "../geometry/camera.ts";

/** A guess at one frame's depth, right up to a scale and a shift. It is NaN where there is none. */
export interface Prediction extends Channel<Float32Array> {
  /** "metres" is depth whose scale and shift are about right already. */
  kind: "inverse" | "depth" | "metres";
}

export interface DepthNetwork {
  name: string;
  /** `photo` gives the frame as RGBA, at the size that the network wants. */
  predict(
    lens: Intrinsics,
    photo: (width: number, height: number) => Promise<Uint8Array>,
  ): Promise<Prediction>;
  release(): Promise<void>;
}

/** Both models are DINOv2 transformers, with patches of this many pixels. */
const PATCH = 14;
/** Depth Anything was trained on 37 x 37, and MoGe-2 on 1200 to 3600. */
const PATCHES = 37 * 37;
const IMAGENET = { mean: [0.485, 0.456, 0.406], deviation: [0.229, 0.224, 0.225] };
const AS_IT_IS = { mean: [0, 0, 0], deviation: [1, 1, 1] };

/** Loads an export of MoGe-2 or of Depth Anything, of any size. Its inputs' names tell which. */
export async function loadDepthNetwork(
  runtime: OnnxRuntime,
  name: string,
  bytes: Uint8Array,
): Promise<DepthNetwork> {
  const { ort, gpu } = runtime;
  const graph = await Graph.load(runtime, bytes);
  const inputs = graph.inputNames.toSorted().join(", ");
  const isMoge = inputs === "image, num_tokens";
  if (!isMoge && inputs !== "pixel_values") {
    await graph.release();
    throw new Error(
      `it takes ${inputs}, where MoGe-2 takes image and num_tokens, and Depth Anything pixel_values`,
    );
  }
  const floats = async (tensor: Tensor): Promise<Float32Array> =>
    ((await tensor.getData()) as Float32Array).slice();
  const predict: DepthNetwork["predict"] = (lens, photo) =>
    gpu.scoped(async (scope) => {
      const scale = Math.sqrt(PATCHES / (lens.width * lens.height));
      const [width, height] = [lens.width, lens.height].map(
        (side) => PATCH * Math.max(1, Math.round(side * scale)),
      );
      const planes = toPlanes(await photo(width, height), isMoge ? AS_IT_IS : IMAGENET);
      const image = new ort.Tensor(planes, [1, 3, height, width]);
      if (!isMoge) {
        const [inverse] = Object.values(await graph.run(scope, { pixel_values: image }));
        const [rows, columns] = inverse.dims.slice(-2);
        return { kind: "inverse", width: columns, height: rows, values: await floats(inverse) };
      }
      const tokens = new ort.Tensor(BigInt64Array.of(BigInt(PATCHES)), []);
      const outputs = await graph.run(scope, { image, num_tokens: tokens });
      // The published file and the documented export name the last one differently.
      const [points, mask, [metres]] = await Promise.all(
        [outputs.points, outputs.mask, outputs.scale ?? outputs.metric_scale].map(floats),
      );
      const shift = shiftOf(points, mask, resized(lens, width, height));
      const values = mask.map((valid, i) =>
        valid > 0.5 ? (points[i * 3 + 2] + shift) * metres : Number.NaN,
      );
      return { kind: "metres", width, height, values };
    });
  return { name, predict, release: () => graph.release() };
}

/** Loads the user's own file, or the one in their folder. */
export function networkAmong(
  runtime: OnnxRuntime,
  place: string,
  files: readonly SourceFile[],
): Promise<DepthNetwork> {
  const graphs = files.filter(({ path }) => /\.onnx$/i.test(path) && !basename(path).startsWith("._"));
  const file = graphs.length === 1 ? graphs[0] : graphs.find(({ path }) => basename(path) === "model.onnx");
  if (!file)
    throw new CaptureError(
      `${place} holds ${graphs.length ? "several .onnx files. Choose one" : "no .onnx file"}.`,
    );
  return blaming(file.path, "cannot be used as a depth model", async () =>
    loadDepthNetwork(runtime, basename(file.path), new Uint8Array(await (await file.open()).arrayBuffer())),
  );
}

function toPlanes(rgba: Uint8Array, { mean, deviation }: typeof IMAGENET): Float32Array {
  const count = rgba.length / 4;
  const planes = new Float32Array(count * 3);
  for (let channel = 0; channel < 3; channel++) {
    for (let i = 0; i < count; i++)
      planes[channel * count + i] = (rgba[i * 4 + channel] / 255 - mean[channel]) / deviation[channel];
  }
  return planes;
}

/** MoGe's points lack a shift along z. With the lens known, x = u (z + shift) gives it by least squares. */
function shiftOf(points: Float32Array, mask: Float32Array, { width, height, fx, fy }: Intrinsics): number {
  let [products, squares] = [0, 0];
  for (let i = 0; i < mask.length; i += PATCH + 3) {
    if (!(mask[i] > 0.5)) continue;
    // MoGe takes the lens to be centred.
    const u = ((i % width) + 0.5 - width / 2) / fx;
    const v = (Math.floor(i / width) + 0.5 - height / 2) / fy;
    const [x, y, z] = points.subarray(i * 3, i * 3 + 3);
    products += u * (x - u * z) + v * (y - v * z);
    squares += u * u + v * v;
  }
  return products / squares;
}
