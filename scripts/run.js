// Runs a TypeScript file from source, with its shader imports: node scripts/run.js FILE [ARGUMENTS]
import { resolve } from "node:path";
import { runnerImport } from "vite";

const [file] = process.argv.splice(2, 1);
await runnerImport(resolve(file), { root: resolve(import.meta.dirname, "..") });
process.exit();
