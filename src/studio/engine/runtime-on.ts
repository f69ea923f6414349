import type { Env } from "onnxruntime-common";
import { type OnnxRuntime, SMALLEST_MODEL } from "../../flow/onnx.ts";
import { Gpu } from "../../gpu/gpu.ts";

/** On a software adapter, `wasm` is far faster than WebGPU. */
export const providerFor = ({ adapter }: Gpu): "webgpu" | "wasm" => (adapter.software ? "wasm" : "webgpu");

/** Starts onnxruntime-web. Go on with the runtime's own `gpu`, which may take the place of this one. */
export async function runtimeOn(
  gpu: Gpu,
  ort: OnnxRuntime["ort"] & { env: Env },
  provider = providerFor(gpu),
): Promise<OnnxRuntime> {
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
