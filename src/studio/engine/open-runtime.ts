import asyncifyWasm from "onnxruntime-web/ort-wasm-simd-threaded.asyncify.wasm?url";
import plainWasm from "onnxruntime-web/ort-wasm-simd-threaded.wasm?url";
import type { OnnxRuntime } from "../../flow/onnx.ts";
import { openBrowserGpu } from "./open-browser-gpu.ts";
import { providerFor, runtimeOn } from "./runtime-on.ts";

/** The build with WebGPU has a `wasm` provider too, but takes twice as long to start and to warm up. */
const BUILDS = {
  webgpu: { load: () => import("onnxruntime-web/webgpu"), wasm: asyncifyWasm },
  wasm: { load: () => import("onnxruntime-web/wasm"), wasm: plainWasm },
};

/** The engine's device, and onnxruntime on it. */
export async function openRuntime(provider?: "webgpu" | "wasm"): Promise<OnnxRuntime> {
  const gpu = await openBrowserGpu();
  provider ??= providerFor(gpu);
  const { load, wasm } = BUILDS[provider];
  const ort = await load();
  ort.env.wasm.wasmPaths = { wasm };
  ort.env.logLevel = "error";
  return runtimeOn(gpu, ort, provider);
}
