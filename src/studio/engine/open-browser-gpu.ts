import { Gpu } from "../../gpu/gpu.ts";

/** Opens a device on the browser's fastest adapter. */
export async function openBrowserGpu(): Promise<Gpu> {
  if (!isSecureContext)
    throw new Error("Browsers offer WebGPU only to secure pages, and this one came over plain HTTP.");
  if (!navigator.gpu) throw new Error("This browser does not offer WebGPU.");
  const adapter = await navigator.gpu.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) throw new Error("The browser found no graphics adapter that WebGPU can use.");
  return Gpu.open(adapter);
}
