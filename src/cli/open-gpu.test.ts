import { expect, test, vi } from "vitest";
import { openGpu } from "./open-gpu.ts";

vi.mock("webgpu", () => ({ globals: {}, create: () => ({ requestAdapter: async () => null }) }));
vi.mock("./software-drivers.ts", () => ({
  softwareDrivers: () => [],
  lavapipeFolder: () => "cache/lavapipe",
}));

test("with no adapter, it says how to get one", async () => {
  const remedy =
    process.platform === "linux" ? /Vulkan driver.*micromamba create -p cache\/lavapipe/ : /graphics driver/;
  await expect(openGpu()).rejects.toThrow(remedy);
});
