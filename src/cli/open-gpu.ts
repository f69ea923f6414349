import { existsSync } from "node:fs";
import { constants } from "node:os";
import { create, globals } from "webgpu";
import { once } from "../capture/schedule.ts";
import type { Gpu } from "../gpu/gpu.ts";
import { DawnGpu } from "./dawn-gpu.ts";
import { lavapipeFolder, type SoftwareDriver, softwareDrivers } from "./software-drivers.ts";

/** Linux's flag, which Node does not list. */
const RTLD_NODELETE = 0x1000;
const DRIVER_VARIABLES = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"];
const GPU_DEVICES = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];

// Dawn crashes if its instance is collected while a device lives.
const instances: GPU[] = [];

/** Opens a device under Dawn: on the machine's GPU, or failing that on a software driver that is installed. */
export async function openGpu(): Promise<Gpu> {
  Object.assign(globalThis, globals);
  const onLinux = process.platform === "linux";
  for (const driver of onLinux ? driversToTry() : [undefined]) {
    const adapter = await (driver ? requestAdapterFrom(driver) : requestAdapter());
    if (adapter) return DawnGpu.open(adapter);
  }
  const remedy = onLinux
    ? `Install your GPU's Vulkan driver (vulkaninfo should list the GPU). With no GPU, install Chromium, or run: micromamba create -p ${lavapipeFolder()} -c conda-forge mesa-lavapipe libvulkan-loader`
    : "Update your graphics driver.";
  throw new Error(`No WebGPU adapter was found. ${remedy}`);
}

/** The device of `sharedGpu`, once it is open. */
export let openedGpu: Gpu | undefined;

/** One device for the whole process, so that each kernel is compiled once. */
export const sharedGpu = once(async () => {
  openedGpu = await openGpu();
  return openedGpu;
});

/** `undefined` stands for the system's own drivers. */
function driversToTry(): (SoftwareDriver | undefined)[] {
  const software = softwareDrivers();
  const chosen = DRIVER_VARIABLES.some((name) => process.env[name]);
  // Looking through the system's drivers loads their libraries, which clash with lavapipe's newer ones.
  const lavapipeFirst =
    !chosen && !GPU_DEVICES.some(existsSync) && software[0]?.manifest.startsWith(lavapipeFolder());
  return lavapipeFirst ? [software[0], undefined, ...software.slice(1)] : [undefined, ...software];
}

function requestAdapter(): Promise<GPUAdapter | null> {
  const instance = create([]);
  instances.push(instance);
  return instance.requestAdapter({ powerPreference: "high-performance" });
}

async function requestAdapterFrom({ manifest, loader }: SoftwareDriver): Promise<GPUAdapter | null> {
  for (const name of DRIVER_VARIABLES) process.env[name] = manifest;
  try {
    // The system may have no Vulkan loader. Dawn asks for one by name, and gets one that is already loaded.
    process.dlopen({ exports: {} }, loader, constants.dlopen.RTLD_NOW | RTLD_NODELETE);
  } catch {
    // Node rejects it as an add-on, but the flag keeps it loaded.
  }
  const adapter = await requestAdapter();
  for (const name of DRIVER_VARIABLES) delete process.env[name];
  return adapter;
}
