// Makes sure that Node has a WebGPU adapter, and a fast one where that is to be had.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { openGpu } from "../src/cli/open-gpu.ts";
import { lavapipeFolder } from "../src/cli/software-drivers.ts";

const folder = lavapipeFolder();
const found = await openGpu().catch((error: Error) => error);
// Lavapipe is 4 to 6 times as fast as Chromium's SwiftShader.
const improvable = found instanceof Error || /swiftshader/i.test(found.adapter.name);

if (improvable && process.platform === "linux" && installLavapipe())
  console.log(`WebGPU for Node: lavapipe, in ${folder}`);
else if (found instanceof Error) {
  console.error(found.message);
  process.exitCode = 1;
} else console.log(`WebGPU for Node: ${found.adapter.name}`);

function installLavapipe(): boolean {
  if (existsSync(join(folder, "share/vulkan/icd.d")) || spawnSync("micromamba", ["--version"]).status !== 0)
    return false;
  console.log("Installing lavapipe, a software GPU, for the tests...");
  const packages = ["--override-channels", "--channel", "conda-forge", "mesa-lavapipe", "libvulkan-loader"];
  return (
    spawnSync("micromamba", ["create", "--yes", "--quiet", "--prefix", folder, ...packages], {
      stdio: "inherit",
    }).status === 0
  );
}
