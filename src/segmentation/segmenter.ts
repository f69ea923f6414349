import type { Tensor } from "onnxruntime-common";
import samWgsl from "#shaders/segmentation/sam.wgsl?raw";
import { Graph, type OnnxRuntime, tensorOf } from "../flow/onnx.ts";
import type { FrameStack } from "../frames/frame-stack.ts";
import { Kernel } from "../gpu/kernel.ts";
import { Scope } from "../gpu/scope.ts";
import type { Weights } from "../weights/weights.ts";
import { GRAPHS } from "./segmenter-model.ts";
import type { Click, Selection } from "./selection.ts";

const SIDE = 1024;
/** The model offers a whole, a part and a part of that. The largest is taken of those this near the best score. */
const SCORE_SLACK = 0.1;

const [prepare, threshold] = ["prepare", "threshold"].map(
  (entry) => new Kernel(`segmentation/sam/${entry}`, [samWgsl], entry),
);

/** SAM 2's image model, or EdgeTAM's, which has the same inputs and outputs: a click gives a mask. */
export class Segmenter {
  /** Encoding takes nearly all of the time, so the last frame's is kept for the next click. */
  #encoded?: { stack: FrameStack; frame: number; scope: Scope; embeddings: Record<string, Tensor> };

  private constructor(
    private readonly runtime: OnnxRuntime,
    private readonly encoder: Graph,
    private readonly decoder: Graph,
  ) {}

  /** `weights` are `SEGMENTER_MODEL`'s files. */
  static async load(runtime: OnnxRuntime, weights: Weights): Promise<Segmenter> {
    const graphs: Graph[] = [];
    try {
      for (const [i, name] of GRAPHS.entries()) {
        const externalData = [{ path: `${name}.onnx_data`, data: weights[2 * i + 1] }];
        graphs.push(await Graph.load(runtime, weights[2 * i], { externalData }));
      }
      const [encoder, decoder] = graphs;
      if (!encoder.inputNames.includes("pixel_values") || !decoder.inputNames.includes("input_points"))
        throw new Error("These graphs do not have the inputs of SAM 2: pixel_values, and input_points.");
      return new Segmenter(runtime, encoder, decoder);
    } catch (error) {
      await Promise.all(graphs.map((graph) => graph.release()));
      throw error;
    }
  }

  async select(scope: Scope, stack: FrameStack, { frame, x, y }: Click): Promise<Selection> {
    const { gpu, ort } = this.runtime;
    const { width, height } = stack.cameras[frame];
    const { iou_scores, pred_masks } = await this.decoder.run(scope, {
      ...(await this.#encode(stack, frame)),
      input_points: new ort.Tensor(Float32Array.of((x / width) * SIDE, (y / height) * SIDE), [1, 1, 1, 2]),
      input_labels: new ort.Tensor(BigInt64Array.of(1n), [1, 1, 1]),
      input_boxes: new ort.Tensor(new Float32Array(), [1, 0, 4]),
    });
    const scores = [...((await iou_scores.getData()) as Float32Array)];
    const masks = (await pred_masks.getData()) as Float32Array;
    const side = pred_masks.dims[pred_masks.dims.length - 1];
    const areas = scores.map((score, i) =>
      score < Math.max(...scores) - SCORE_SLACK
        ? -1
        : masks.subarray(i * side ** 2, (i + 1) * side ** 2).filter((logit) => logit > 0).length,
    );
    const params = { size: [width, height], side, first: areas.indexOf(Math.max(...areas)) * side ** 2 };
    const selection = scope.buffer(width * height * 4);
    gpu.dispatch(threshold, { logits: scope.upload(masks), selection, params }, [width, height]);
    return { frame, flags: selection };
  }

  async release(): Promise<void> {
    this.#encoded?.scope.dispose();
    await Promise.all([this.encoder.release(), this.decoder.release()]);
  }

  async #encode(stack: FrameStack, frame: number): Promise<Record<string, Tensor>> {
    if (this.#encoded?.stack === stack && this.#encoded.frame === frame) return this.#encoded.embeddings;
    this.#encoded?.scope.dispose();
    this.#encoded = undefined;
    const { gpu } = this.runtime;
    const [{ width, height }, { buffer: photos, scale }] = [stack.cameras[frame], stack.photos];
    const scope = new Scope(gpu);
    const embeddings = await gpu.scoped(async (inputs) => {
      const planes = inputs.buffer(3 * SIDE * SIDE * 4);
      const params = {
        size: [width * scale, height * scale],
        side: SIDE,
        first: stack.firstPixels[frame] * scale ** 2,
      };
      gpu.dispatch(prepare, { photos, planes, params }, [SIDE, SIDE]);
      return this.encoder.run(scope, {
        pixel_values: await tensorOf(this.runtime, planes, [1, 3, SIDE, SIDE]),
      });
    });
    this.#encoded = { stack, frame, scope, embeddings };
    return embeddings;
  }
}
