import { constants } from "node:os";
import { create, globals } from "webgpu";
import type { Gpu } from "../gpu/gpu.ts";
import { DawnGpu } from "./dawn-gpu.ts";
import { lavapipeFolder, type SoftwareDriver, softwareDrivers } from "./software-drivers.ts";

/** Linux's flag, which Node does not list. */
const RTLD_NODELETE = 0x1000;

// Dawn crashes if its instance is collected while a device lives.
const instances: GPU[] = [];

/** Opens a device under Dawn: on the machine's GPU, or failing that on a software driver that is installed. */
export async function openGpu(): Promise<Gpu> {
  Object.assign(globalThis, globals);
  const onLinux = process.platform === "linux";
  let adapter = await requestAdapter();
  for (const driver of !adapter && onLinux ? softwareDrivers() : []) {
    selectDriver(driver);
    adapter = await requestAdapter();
    if (adapter) break;
  }
  if (adapter) return DawnGpu.open(adapter);
  const remedy = onLinux
    ? `Install your GPU's Vulkan driver. With no GPU, install Chromium, or run: micromamba create -p ${lavapipeFolder()} -c conda-forge mesa-lavapipe libvulkan-loader`
    : "Update your graphics driver.";
  throw new Error(`No WebGPU adapter was found. ${remedy}`);
}

function requestAdapter(): Promise<GPUAdapter | null> {
  const instance = create([]);
  instances.push(instance);
  return instance.requestAdapter({ powerPreference: "high-performance" });
}

/** Makes the driver the one that Dawn's next instance finds. */
function selectDriver({ manifest, loader }: SoftwareDriver): void {
  process.env.VK_DRIVER_FILES = manifest;
  process.env.VK_ICD_FILENAMES = manifest;
  try {
    // The system may have no Vulkan loader. Dawn asks for one by name, and gets one that is already loaded.
    process.dlopen({ exports: {} }, loader, constants.dlopen.RTLD_NOW | RTLD_NODELETE);
  } catch {
    // Node rejects it as an add-on, but the flag keeps it loaded.
  }
}
