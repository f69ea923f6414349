// Installs whatever is missing: node scripts/setup.js [--tests]
import { execFileSync } from "node:child_process";
import { ROOT } from "./command.js";
import { ensurePackages } from "./packages.js";

try {
  ensurePackages();
  if (process.argv.includes("--tests")) {
    // This needs the packages. The browser comes first, since its SwiftShader can be the adapter.
    (await import("./install-browser.js")).ensureBrowser();
    // Dawn reports each driver that it passes over as an error, so that stream is shown only on failure.
    execFileSync(process.execPath, ["scripts/run.js", "scripts/install-adapter.ts"], {
      cwd: ROOT,
      stdio: ["ignore", "inherit", "pipe"],
    });
  }
} catch (error) {
  console.error(`Set-up failed: ${error.message}`);
  process.exit(1);
}
