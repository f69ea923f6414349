import { findBrowser } from "./browser.js";
import { succeeds } from "./command.js";

const PLAYWRIGHT = [process.execPath, "node_modules/@playwright/test/cli.js"];

/** Gets a Chromium where there is none: Playwright's own, or else Debian's. */
export function ensureBrowser() {
  if (findBrowser()) return;
  console.log("Installing Chromium for the tests...");
  if (succeeds([...PLAYWRIGHT, "install", "--no-shell", "chromium"])) {
    // A desktop has the libraries that it needs, but a server may not.
    if (process.platform === "linux" && !succeeds([findBrowser(), "--version"])) {
      asRoot([...PLAYWRIGHT, "install-deps", "chromium"]);
    }
  } else if (process.platform === "linux") {
    console.log("Playwright's download failed. Trying the system's package...");
    asRoot(["apt-get", "update", "-qq"]);
    asRoot(["apt-get", "install", "-qq", "--no-install-recommends", "chromium"]);
  }
  if (!findBrowser()) {
    throw new Error("Chromium could not be installed. Install it or Chrome, or set CHROME_PATH to one.");
  }
}

/** @param {string[]} command */
function asRoot(command) {
  const sudo = process.getuid?.() === 0 ? [] : ["sudo", "--non-interactive"];
  succeeds([...sudo, "env", "DEBIAN_FRONTEND=noninteractive", ...command]);
}
