import { spawnSync } from "node:child_process";
import { resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "..");

/**
 * Runs a program in the checkout, and says whether it exists and succeeded.
 * @param {string[]} command
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 * @returns {boolean}
 */
export function succeeds([program, ...args], options) {
  return spawnSync(program, args, { cwd: ROOT, stdio: "inherit", ...options }).status === 0;
}
