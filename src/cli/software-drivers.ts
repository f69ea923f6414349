import { existsSync, readdirSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { cacheFolder } from "./file-cache.ts";

/** A Vulkan driver that runs on the CPU, and the loader that came with it. */
export interface SoftwareDriver {
  manifest: string;
  loader: string;
}

const LOADER = "libvulkan.so.1";
const BROWSER_COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
/** The command on the PATH is often a script that lies elsewhere. */
const BROWSER_FOLDERS = [
  "/usr/lib/chromium",
  "/usr/lib/chromium-browser",
  "/usr/lib64/chromium-browser",
  "/opt/google/chrome",
  "/opt/microsoft/msedge",
];

/** Where the tests' set-up installs conda-forge's lavapipe. */
export function lavapipeFolder(env = process.env): string {
  return join(cacheFolder(env), "roomwright", "lavapipe");
}

/** The drivers on this Linux machine, fastest first: lavapipe, then each browser's SwiftShader. */
export function softwareDrivers(env = process.env): SoftwareDriver[] {
  const lavapipe = lavapipeFolder(env);
  const commands = (env.PATH ?? "")
    .split(delimiter)
    .flatMap((bin) => BROWSER_COMMANDS.map((name) => join(bin, name)));
  const playwright = children(env.PLAYWRIGHT_BROWSERS_PATH || join(cacheFolder(env), "ms-playwright"));
  const browsers = [
    ...[env.CHROME_PATH ?? "", ...commands].filter(existsSync).map((path) => dirname(realpathSync(path))),
    ...BROWSER_FOLDERS,
    ...playwright.reverse().flatMap(children),
  ];
  return [
    ...children(join(lavapipe, "share/vulkan/icd.d")).map((manifest) => ({
      manifest,
      loader: join(lavapipe, "lib", LOADER),
    })),
    ...[...new Set(browsers)].map((folder) => ({
      manifest: join(folder, "vk_swiftshader_icd.json"),
      loader: join(folder, LOADER),
    })),
  ].filter(({ manifest }) => existsSync(manifest));
}

function children(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}
