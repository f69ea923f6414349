// Uses only Node's own modules, since it runs before any package is there.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, succeeds } from "./command.js";

/** Installs the locked packages, unless each is there at its locked version. */
export function ensurePackages() {
  const read = (path) => JSON.parse(readFileSync(join(ROOT, path), "utf8"));
  const installed = (path) => existsSync(join(ROOT, path, "package.json"));
  const stale = Object.entries(read("package-lock.json").packages).some(([path, { version, optional }]) =>
    installed(path) ? read(join(path, "package.json")).version !== version : !optional,
  );
  // npm writes this file last, so an install that was interrupted has none.
  if (!stale && existsSync(join(ROOT, "node_modules/.package-lock.json"))) return;
  console.log("Installing packages...");
  // On Windows, npm is a script that only a shell can start.
  if (!succeeds(["npm install --no-save --include=dev --no-audit --no-fund"], { shell: true })) {
    throw new Error("npm could not install the packages.");
  }
}
