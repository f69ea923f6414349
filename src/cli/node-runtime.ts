import { type OnnxRuntime, SMALLEST_MODEL } from "../flow/onnx.ts";
import type { Gpu } from "../gpu/gpu.ts";

/** The WebGPU provider does not start under Dawn in Node, so graphs run on CUDA where that starts, and else on the CPU. */
export async function nodeRuntime(gpu: Gpu): Promise<OnnxRuntime> {
  // Otherwise the native library keeps a device id, and reports each model and run to Microsoft.
  process.env.ORT_DISABLE_TELEMETRY ??= "1";
  const ort = await import("onnxruntime-node").catch(() => undefined);
  if (!ort) return { ort: await import("onnxruntime-web"), provider: "wasm", gpu };
  // Its failures are thrown too, and this one is expected.
  ort.env.logLevel = "fatal";
  const onCuda = await ort.InferenceSession.create(SMALLEST_MODEL, { executionProviders: ["cuda"] }).catch(
    () => undefined,
  );
  await onCuda?.release();
  return { ort, provider: onCuda ? "cuda" : "cpu", gpu };
}
