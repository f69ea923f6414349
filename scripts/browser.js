// Finds a Chromium for Playwright to drive, and says how to start it without a GPU.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];
const { env } = process;

/** @returns {string | undefined} */
export function findBrowser() {
  if (env.CHROME_PATH) {
    if (existsSync(env.CHROME_PATH)) return env.CHROME_PATH;
    throw new Error(`CHROME_PATH is ${env.CHROME_PATH}, which does not exist.`);
  }
  const windows = [env.PROGRAMFILES, env["PROGRAMFILES(X86)"], env.LOCALAPPDATA].filter(Boolean);
  return [
    ...COMMANDS.flatMap((command) =>
      (env.PATH ?? "").split(delimiter).map((folder) => join(folder, command)),
    ),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    ...windows.map((folder) => join(folder, "Google/Chrome/Application/chrome.exe")),
    ...windows.map((folder) => join(folder, "Microsoft/Edge/Application/msedge.exe")),
    chromium.executablePath(),
  ].find((path) => existsSync(path));
}

/**
 * On Linux, headless Chromium needs all of these to show WebGPU. Elsewhere it takes the machine's GPU.
 * @returns {import("@playwright/test").LaunchOptions}
 */
export function launchOptions() {
  const swiftShader = [
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--use-angle=swiftshader",
    "--use-webgpu-adapter=swiftshader",
  ];
  return {
    executablePath: findBrowser(),
    args: ["--enable-unsafe-webgpu", ...(process.platform === "linux" ? swiftShader : [])],
  };
}
