import { defineConfig } from "vite";

// A page that only the tests load. It is built beside the site, not into it.
export default defineConfig({
  root: import.meta.dirname,
  base: "./",
  logLevel: "error",
  build: { outDir: "../../dist/harness", emptyOutDir: true },
});
