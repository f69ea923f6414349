#!/usr/bin/env node
import { existsSync } from "node:fs";

const main = new URL("../dist/lib/main.js", import.meta.url);
if (existsSync(main)) {
  await import(main.href);
} else {
  console.error("roomwright: The command is not built yet. Run npm install in its checkout.");
  process.exitCode = 1;
}
