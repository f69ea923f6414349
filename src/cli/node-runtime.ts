import type { OnnxRuntime } from "../flow/onnx.ts";
import type { Gpu } from "../gpu/gpu.ts";

/** The WebGPU provider does not start under Dawn in Node, so graphs run on the CPU: natively where that is installed. */
export async function nodeRuntime(gpu: Gpu): Promise<OnnxRuntime> {
  const native = await import("onnxruntime-node").catch(() => undefined);
  return native
    ? { ort: native, provider: "cpu", gpu }
    : { ort: await import("onnxruntime-web"), provider: "wasm", gpu };
}
