import { execFileSync } from "node:child_process";
import { ROOT } from "./fixtures.ts";

/** The fixtures are rendered by the engine, whose shader imports Playwright cannot load. */
export default function globalSetup(): void {
  execFileSync(process.execPath, ["scripts/run.js", "e2e/support/write-fixtures.ts"], {
    cwd: ROOT,
    stdio: "pipe",
  });
}
