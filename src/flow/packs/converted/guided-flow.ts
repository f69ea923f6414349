import { range } from "d3-array";
import type { Tensor } from "onnxruntime-common";
import guideWgsl from "#shaders/flow/converted/guide.wgsl?raw";
import indexWgsl from "#shaders/gpu/index.wgsl?raw";
import { Kernel } from "../../../gpu/kernel.ts";
import { storeTensor, tensorOf } from "../../onnx.ts";
import type { FlowStage, TensorLayout } from "../../pack.ts";
import { MODELS } from "./models.ts";
import type { Networks, Tensors } from "./networks.ts";
import { TIME_FREQUENCIES } from "./sizes.ts";

/** Guidance acts until this time, and at it. */
const GUIDED_UNTIL = 0.5;

const guide = new Kernel("flow/guide", [indexWgsl, guideWgsl]);

export interface GuidedFlow {
  network: "shape-flow" | "detail-flow";
  /** `x`, and perhaps `pose`. */
  tensors: Record<string, TensorLayout>;
  guidance: number;
  /** By frame. */
  conditions: ReadonlyMap<number, Tensor>;
  anchor: number;
  /** The inputs that are the same at every step. */
  constants: Tensors;
}

/** What the networks get for a time, or a step's length, from 0 to 1. */
export function timeWaves(networks: Networks, t: number): Tensor {
  const angles = range(TIME_FREQUENCIES).map((i) => 1000 * t * 10000 ** (-i / TIME_FREQUENCIES));
  const waves = Float32Array.from([...angles.map(Math.cos), ...angles.map(Math.sin)]);
  return networks.tensor(waves, 1, waves.length);
}

/** With all tokens zero, every key is the same, so one token gives exactly what thousands do. */
export function noCondition(networks: Networks): Tensor {
  const { conditionWidth } = networks.manifest.sizes;
  return networks.tensor(new Float32Array(conditionWidth), 1, conditionWidth);
}

/** Each view's guided velocity. One unconditional pass serves them all, and only the anchor's pass has the pose stream. */
export function guidedVelocities(
  networks: Networks,
  { network, tensors, guidance, conditions, anchor, constants }: GuidedFlow,
): FlowStage<unknown>["velocities"] {
  const { runtime } = networks;
  const { gpu } = runtime;
  const names = Object.keys(tensors);
  const sizeOf = (name: string): number => tensors[name].rows * tensors[name].channels;
  // TRELLIS's time runs from noise at 1 to data at 0.
  const isReversed = !MODELS[networks.manifest.kind].isSam3d;

  return (state, t, sources, into) =>
    gpu.scoped(async (scope) => {
      const inputs: Tensors = { ...constants, time: timeWaves(networks, isReversed ? 1 - t : t) };
      for (const [name, { rows, channels }] of Object.entries(tensors))
        inputs[name] = await tensorOf(runtime, state[name], [rows, channels]);
      let passes = 0;
      const pass = async (condition: Tensor, wanted: string[], to: typeof into, view = 0): Promise<void> => {
        const outputs = wanted.map((name) => `velocity.${name}`);
        const velocities = await networks.run(scope, network, { ...inputs, condition }, outputs);
        for (const [i, name] of wanted.entries())
          storeTensor(gpu, velocities[outputs[i]], to[name], name === "x" ? view * sizeOf(name) * 4 : 0);
        passes++;
      };

      const frames = sources.map((source) => (source === "all frames" ? anchor : source));
      const conditionOf = (frame: number): Tensor => conditions.get(frame) as Tensor;
      for (const [view, frame] of frames.entries())
        await pass(conditionOf(frame), frame === anchor ? names : ["x"], into, view);
      // A pose is in its camera's axes, so only the anchor can give it, even in a step that leaves the anchor out.
      if (tensors.pose && !frames.includes(anchor)) await pass(conditionOf(anchor), ["pose"], into);

      const weight = t <= GUIDED_UNTIL ? guidance : 0;
      const unconditional = Object.fromEntries(names.map((name) => [name, scope.buffer(sizeOf(name) * 4)]));
      if (weight > 0) await pass(noCondition(networks), names, unconditional);
      for (const name of names) {
        const count = sizeOf(name) * (name === "x" ? frames.length : 1);
        const params = { count, perView: sizeOf(name), weight, sign: isReversed ? -1 : 1 };
        gpu.dispatch(guide, { params, velocities: into[name], unconditional: unconditional[name] }, count);
      }
      return passes;
    });
}
