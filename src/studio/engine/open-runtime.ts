import asyncifyWasm from "onnxruntime-web/ort-wasm-simd-threaded.asyncify.wasm?url";
import plainWasm from "onnxruntime-web/ort-wasm-simd-threaded.wasm?url";
import { type OnnxRuntime, SMALLEST_MODEL } from "../../flow/onnx.ts";
import { Gpu } from "../../gpu/gpu.ts";
import { openBrowserGpu } from "./open-browser-gpu.ts";

/** The build with WebGPU has a `wasm` provider too, but takes twice as long to start and to warm up. */
const BUILDS = {
  webgpu: { load: () => import("onnxruntime-web/webgpu"), wasm: asyncifyWasm },
  wasm: { load: () => import("onnxruntime-web/wasm"), wasm: plainWasm },
};

/** The engine's device, and onnxruntime on it. On a software adapter, `wasm` is far faster than WebGPU. */
export async function openRuntime(provider?: "webgpu" | "wasm"): Promise<OnnxRuntime> {
  const gpu = await openBrowserGpu();
  provider ??= gpu.adapter.software ? "wasm" : "webgpu";
  const { load, wasm } = BUILDS[provider];
  const ort = await load();
  ort.env.wasm.wasmPaths = { wasm };
  ort.env.logLevel = "error";
  if (provider === "wasm") return { ort, provider, gpu };
  // onnxruntime 1.31 refuses GPU inputs on any device but its own, so the engine moves to that one.
  // A session makes the device, and keeps it for as long as the worker lives.
  gpu.device.destroy();
  withholdSubgroups();
  await ort.InferenceSession.create(SMALLEST_MODEL, { executionProviders: ["webgpu"], logSeverityLevel: 3 });
  return { ort, provider, gpu: new Gpu(await ort.env.webgpu.device, gpu.adapter) };
}

/**
 * With subgroups, onnxruntime 1.31's fused attention silently gave wrong numbers on both adapters that it was
 * tried on (subgroups of 4 and of 8). On a device that has none it uses another kernel, which is right.
 */
function withholdSubgroups(): void {
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = function (descriptor) {
    const requiredFeatures = [...(descriptor?.requiredFeatures ?? [])].filter(
      (name) => !name.includes("subgroup"),
    );
    return requestDevice.call(this, { ...descriptor, requiredFeatures });
  };
}
