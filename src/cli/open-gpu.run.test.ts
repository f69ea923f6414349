import { existsSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { at, expectFailure, put, roomwright } from "../testing/command.ts";
import { putCrates } from "../testing/command-inputs.ts";
import { softwareDrivers } from "./software-drivers.ts";

beforeAll(() => putCrates("crate"));

describe.runIf(process.platform === "linux")("on a machine with no Vulkan", () => {
  test.runIf(softwareDrivers().some(({ loader }) => existsSync(loader)))(
    "a software driver brings its own loader",
    async () => {
      // The empty file is found before the system's loader, and cannot be loaded.
      await put("no vulkan", { "libvulkan.so.1": "" });
      const env = {
        LD_LIBRARY_PATH: at("no vulkan"),
        VK_ICD_FILENAMES: undefined,
        VK_DRIVER_FILES: undefined,
      };
      const run = await roomwright(["reconstruct", "crate", "--out", "software"], {
        env,
        onOutput: (child) => child.kill("SIGINT"),
      });
      expectFailure(run, /Cancelled/, 130);
      expect(run.stdout).toContain("no GPU");
    },
  );

  test("lavapipe is tried before a browser's SwiftShader", async () => {
    const lavapipe = "roomwright/lavapipe/share/vulkan/icd.d/lvp_icd.x86_64.json";
    const swiftShader = "ms-playwright/chromium-1200/chrome-linux64/vk_swiftshader_icd.json";
    await put("cache", { [lavapipe]: "", [swiftShader]: "" });
    const drivers = softwareDrivers({ XDG_CACHE_HOME: at("cache") });
    expect(drivers[0]).toEqual({
      manifest: at("cache", lavapipe),
      loader: at("cache/roomwright/lavapipe/lib/libvulkan.so.1"),
    });
    expect(drivers.at(-1).manifest).toBe(at("cache", swiftShader));
  });
});
