// Installs whatever is missing: node scripts/setup.js [--tests]
import { succeeds } from "./command.js";
import { ensurePackages } from "./packages.js";

try {
  ensurePackages();
  if (process.argv.includes("--tests")) {
    // This needs the packages. The browser comes first, since its SwiftShader can be the adapter.
    (await import("./install-browser.js")).ensureBrowser();
    if (!succeeds([process.execPath, "scripts/run.js", "scripts/install-adapter.ts"])) {
      throw new Error("The tests need a WebGPU adapter.");
    }
  }
} catch (error) {
  console.error(`Set-up failed: ${error.message}`);
  process.exit(1);
}
