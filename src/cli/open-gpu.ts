import { create, globals } from "webgpu";
import { Gpu } from "../gpu/gpu.ts";

// Dawn crashes if its instance is collected while a device lives.
const instances: GPU[] = [];

/** Opens a device under Dawn. */
export async function openGpu(): Promise<Gpu> {
  Object.assign(globalThis, globals);
  const instance = create([]);
  instances.push(instance);
  const adapter = await instance.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) throw new Error("No WebGPU adapter was found.");
  return Gpu.open(adapter);
}
